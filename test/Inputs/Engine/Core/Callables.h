#pragma once
#include "Containers.h"

enum class ESPMode : uint8 { NotThreadSafe, ThreadSafe };
namespace SharedPointerInternals {
template <typename T> struct TRawPtrProxy { T *Object; };
template <typename T, typename D> struct TRawPtrProxyWithDeleter : TRawPtrProxy<T> { D Deleter; };
}
template <class T, ESPMode Mode = ESPMode::ThreadSafe> class TSharedRef {
public:
  template <class U> TSharedRef(const TSharedRef<U, Mode> &);
  template <class U> TSharedRef(const SharedPointerInternals::TRawPtrProxy<U> &);
  T *operator->() const;
  T &Get() const;
private:
  T *Object;
};
template <class T, ESPMode Mode = ESPMode::ThreadSafe> class TSharedPtr {
public:
  TSharedPtr(TYPE_OF_NULLPTR = nullptr);
  template <class U> explicit TSharedPtr(U *);
  template <class U, class D> TSharedPtr(U *, D &&) {}
  template <class U> TSharedPtr(const TSharedRef<U, Mode> &);
  template <class U> TSharedPtr(const SharedPointerInternals::TRawPtrProxy<U> &);
  T *operator->() const;
  T *Get() const;
  bool IsValid() const;
  explicit operator bool() const;
  void Reset();
private:
  T *Object;
};
template <class T, ESPMode Mode = ESPMode::ThreadSafe> class TWeakPtr {
public:
  TWeakPtr();
  TWeakPtr(const TSharedPtr<T, Mode> &);
  TSharedPtr<T, Mode> Pin() const;
  bool IsValid() const;
private:
  T *Object;
};
template <class T, ESPMode Mode = ESPMode::ThreadSafe> class TSharedFromThis {
public:
  TSharedRef<T, Mode> AsShared();
private:
  mutable TWeakPtr<T, Mode> WeakThis;
};
template <typename T> struct TDefaultDelete { void operator()(T *Ptr) const { delete Ptr; } };
template <typename T, typename Deleter = TDefaultDelete<T>> class TUniquePtr : private Deleter {
public:
  TUniquePtr(TYPE_OF_NULLPTR = nullptr);
  explicit TUniquePtr(T *);
  T *operator->() const;
  T *Get() const;
  explicit operator bool() const;
  void Reset(T * = nullptr);
private:
  T *Ptr;
};
template <class T> SharedPointerInternals::TRawPtrProxy<T> MakeShareable(T *);
template <class T, class D> SharedPointerInternals::TRawPtrProxyWithDeleter<T, D> MakeShareable(T *, D &&);
template <typename T, ESPMode Mode = ESPMode::ThreadSafe, typename... Args> TSharedRef<T, Mode> MakeShared(Args &&...);
template <typename T, typename... Args> TUniquePtr<T> MakeUnique(Args &&...);

namespace UE::Core::Private::Function {
template <typename FuncType> struct TFunctionRefBase;
template <typename Ret, typename... Params> struct TFunctionRefBase<Ret(Params...)> {
  Ret operator()(Params...) const;
  explicit operator bool() const;
private:
  void *Storage;
};
}
#define STANDIN_FUNCTION(Name) \
  template <typename FuncType> class Name final : public UE::Core::Private::Function::TFunctionRefBase<FuncType> { \
  public: \
    Name(TYPE_OF_NULLPTR = nullptr) {} \
    template <typename FunctorType> Name(FunctorType InFunc) {} \
  };
STANDIN_FUNCTION(TFunction)
STANDIN_FUNCTION(TUniqueFunction)
STANDIN_FUNCTION(TFunctionRef)

class FDelegateHandle { uint64 ID; };
struct FDefaultDelegateUserPolicy {};
template <typename UserPolicy> class TDelegateBase { public: void Unbind(); bool IsBound() const; };
template <typename Signature, typename UserPolicy = FDefaultDelegateUserPolicy> class TDelegate;
template <typename Ret, typename... Params, typename UserPolicy>
class TDelegate<Ret(Params...), UserPolicy> : public TDelegateBase<UserPolicy> {
public:
  template <typename F, typename... Vars> static TDelegate CreateLambda(F &&, Vars &&...) { __builtin_trap(); }
  template <typename U, typename F> static TDelegate CreateWeakLambda(U *, F &&) { __builtin_trap(); }
  template <typename U, typename M, typename... Vars> static TDelegate CreateRaw(U *, M, Vars &&...);
  template <typename U, typename M, typename... Vars> static TDelegate CreateUObject(U *, M, Vars &&...);
  template <typename M, typename... Vars> static TDelegate CreateStatic(M, Vars &&...);
  template <typename F> void BindLambda(F &&Functor) { *this = CreateLambda(Forward<F>(Functor)); }
  template <typename U, typename F> void BindWeakLambda(U *, F &&) { __builtin_trap(); }
  template <typename U, typename M, typename... Vars> void BindRaw(U *, M, Vars &&...);
  template <typename U, typename M, typename... Vars> void BindUObject(U *, M, Vars &&...);
  Ret Execute(Params...) const;
  bool ExecuteIfBound(Params...) const;
};
template <typename UserPolicy> class TMulticastDelegateBase { public: void Clear(); int32 RemoveAll(const void *); bool Remove(FDelegateHandle); };
template <typename Signature, typename UserPolicy = FDefaultDelegateUserPolicy> class TMulticastDelegate;
template <typename... Params, typename UserPolicy>
class TMulticastDelegate<void(Params...), UserPolicy> : public TMulticastDelegateBase<UserPolicy> {
public:
  using FDelegate = TDelegate<void(Params...), UserPolicy>;
  FDelegateHandle Add(const FDelegate &);
  template <typename F> FDelegateHandle AddLambda(F &&Functor) { return Add(FDelegate::CreateLambda(Forward<F>(Functor))); }
  template <typename U, typename F> FDelegateHandle AddWeakLambda(U *, F &&) { __builtin_trap(); }
  template <typename U, typename M, typename... Vars> FDelegateHandle AddRaw(U *, M, Vars &&...);
  template <typename U, typename M, typename... Vars> FDelegateHandle AddUObject(U *, M, Vars &&...);
  void Broadcast(Params...) const;
};
#define DECLARE_DELEGATE(Name) typedef TDelegate<void()> Name;
#define DECLARE_DELEGATE_OneParam(Name, Param) typedef TDelegate<void(Param)> Name;
#define DECLARE_MULTICAST_DELEGATE(Name) typedef TMulticastDelegate<void()> Name;
#define DECLARE_MULTICAST_DELEGATE_OneParam(Name, Param) typedef TMulticastDelegate<void(Param)> Name;
DECLARE_DELEGATE(FSimpleDelegate)
DECLARE_MULTICAST_DELEGATE(FSimpleMulticastDelegate)
using FTickerDelegate = TDelegate<bool(float)>;
struct FTSTicker { static FTSTicker &GetCoreTicker(); FDelegateHandle AddTicker(const FTickerDelegate &, float = 0); };
struct FCoreDelegates { static FSimpleMulticastDelegate OnPreExit, OnExit, OnEndFrame, OnBeginFrame, OnPostEngineInit; };
