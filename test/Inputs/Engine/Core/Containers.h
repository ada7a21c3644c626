#pragma once
#include "CoreTypes.h"

template <int IndexSize> class TSizedDefaultAllocator { void *Data; };
using FDefaultAllocator = TSizedDefaultAllocator<32>;
template <uint32 Count, int IndexSize, typename Secondary> class TSizedInlineAllocator { Secondary Overflow; };
template <uint32 Count, typename Secondary = FDefaultAllocator>
using TInlineAllocator = TSizedInlineAllocator<Count, 32, Secondary>;
class FDefaultSetAllocator {};

template <typename ElementType> struct TCheckedPointerIterator {
  ElementType &operator*() const { return *Ptr; }
  TCheckedPointerIterator &operator++() { ++Ptr; return *this; }
  bool operator!=(const TCheckedPointerIterator &Rhs) const { return Ptr != Rhs.Ptr; }
private:
  ElementType *Ptr;
};
#define STANDIN_RANGE(Element) \
  TCheckedPointerIterator<Element> begin(); \
  TCheckedPointerIterator<Element> end(); \
  TCheckedPointerIterator<const Element> begin() const; \
  TCheckedPointerIterator<const Element> end() const; \
  int32 Num() const; \
  bool IsEmpty() const; \
  void Empty(); \
  void Reset();

template <typename InElementType, typename InAllocatorType = FDefaultAllocator> class TArray {
public:
  typedef InElementType ElementType;
  TArray();
  TArray(std::initializer_list<ElementType>);
  TArray(const TArray &);
  ~TArray();
  STANDIN_RANGE(ElementType)
  ElementType &operator[](int32 Index) { return GetData()[Index]; }
  const ElementType &operator[](int32 Index) const;
  ElementType *GetData();
  ElementType &Last();
  ElementType Pop();
  int32 Add(const ElementType &Item) { return Emplace(Item); }
  int32 Add(ElementType &&Item) { return Emplace(MoveTemp(Item)); }
  template <typename... ArgsType> int32 Emplace(ArgsType &&...Args);
  int32 AddDefaulted();
  ElementType &AddDefaulted_GetRef();
  int32 AddUnique(const ElementType &);
  int32 Remove(const ElementType &);
  void RemoveAt(int32);
  void SetNum(int32);
  void Append(const TArray &);
  template <typename Comparison> bool Contains(const Comparison &) const;
  template <typename Predicate> void Sort(const Predicate &) { __builtin_trap(); }
  template <typename Predicate> int32 RemoveAll(const Predicate &) { __builtin_trap(); }
private:
  InAllocatorType AllocatorInstance;
  int32 ArrayNum, ArrayMax;
};
template <typename T, typename SizeType = int32> class TArrayView {
public:
  STANDIN_RANGE(T)
private:
  T *DataPtr;
  SizeType ArrayNum;
};
template <typename T, typename Allocator = FDefaultAllocator> class TIndirectArray { TArray<void *, Allocator> Array; };
template <typename T, uint32 TargetBytesPerChunk = 16384> class TChunkedArray {
  struct FChunk { T Elements[4]; };
  TIndirectArray<FChunk> Chunks;
};
template <typename T, typename Allocator = FDefaultAllocator> class TSparseArray { TArray<char, Allocator> Data; };

namespace UE::Core::Private::Tuple {
template <typename T, uint32 Index> struct TTupleBaseElement { T Value; };
template <typename... Types> struct TTupleBase : TTupleBaseElement<Types, 0>... {};
template <typename K, typename V> struct TTupleBase<K, V> { K Key; V Value; };
}
template <typename... Types> struct TTuple : UE::Core::Private::Tuple::TTupleBase<Types...> {};
template <typename KeyType, typename ValueType> using TPair = TTuple<KeyType, ValueType>;

template <typename ElementType> struct DefaultKeyFuncs {};
template <typename T, typename KeyFuncs = DefaultKeyFuncs<T>, typename Allocator = FDefaultSetAllocator> class TSet {
public:
  STANDIN_RANGE(T)
  struct TIterator { explicit operator bool() const; TIterator &operator++(); void RemoveCurrent(); };
  TIterator CreateIterator();
  void Add(const T &);
  int32 Remove(const T &);
  bool Contains(const T &) const;
private:
  TSparseArray<T> Elements;
};
template <typename K, typename V, bool bDuplicates> struct TDefaultMapHashableKeyFuncs {};
template <typename K, typename V, typename SetAllocator, typename KeyFuncs> class TMapBase {
public:
  typedef TPair<K, V> ElementType;
  STANDIN_RANGE(ElementType)
  struct TIterator { TIterator(TMapBase &); explicit operator bool() const; TIterator &operator++(); V &Value() const;
                     K &Key() const; void RemoveCurrent(); };
  TIterator CreateIterator();
  bool RemoveAndCopyValue(const K &, V &);
  V &Add(const K &, const V &);
  V &FindOrAdd(const K &);
  V *Find(const K &);
  V FindRef(const K &) const;
  int32 Remove(const K &);
  bool Contains(const K &) const;
protected:
  TSet<ElementType, KeyFuncs, SetAllocator> Pairs;
};
template <typename K, typename V, typename SetAllocator, typename KeyFuncs>
class TSortableMapBase : public TMapBase<K, V, SetAllocator, KeyFuncs> {};
template <typename K, typename V, typename SetAllocator = FDefaultSetAllocator, typename KeyFuncs = TDefaultMapHashableKeyFuncs<K, V, false>>
class TMap : public TSortableMapBase<K, V, SetAllocator, KeyFuncs> {
public:
  V &operator[](const K &);
  V FindAndRemoveChecked(const K &);
};
template <typename K, typename V, typename SetAllocator = FDefaultSetAllocator, typename KeyFuncs = TDefaultMapHashableKeyFuncs<K, V, true>>
class TMultiMap : public TSortableMapBase<K, V, SetAllocator, KeyFuncs> {};
template <typename K, typename V, typename Allocator = FDefaultAllocator> class TSortedMap { TArray<TPair<K, V>, Allocator> Pairs; };

template <typename OptionalType> struct TOptional {
  TOptional();
  TOptional(const OptionalType &);
  bool IsSet() const;
  OptionalType &GetValue();
  template <typename... ArgsType> OptionalType &Emplace(ArgsType &&...);
private:
  alignas(8) char Value[sizeof(OptionalType)];
};
template <typename T, typename... Ts> class TVariant { char Storage[16]; };
enum class EQueueMode { Mpsc, Spsc };
template <typename T, EQueueMode Mode = EQueueMode::Spsc> class TQueue {
public:
  bool Enqueue(const T &);
  bool Dequeue(T &);
private:
  struct TNode { TNode *NextNode; T Item; };
  TNode *Head, *Tail;
};

class FString {
public:
  FString();
  FString(const TCHAR *);
  FString(const char *);
  const TCHAR *operator*() const;
  bool IsEmpty() const;
private:
  TArray<TCHAR> Data;
};
enum EName { NAME_None };
class FName {
public:
  FName();
  FName(EName);
  FName(const TCHAR *);
  FName(const char *);
  bool operator==(FName) const;
  FString ToString() const;
private:
  uint32 ComparisonIndex;
};
class FText {
public:
  static FText FromString(const FString &);
  static FText AsNumber(double);
};
namespace Algo {
template <typename Range, typename Callable> void ForEach(Range &&Input, Callable Visit) {}
}
namespace UE::Math {
template <typename T> struct TVector { T X, Y, Z; static const TVector ZeroVector, UpVector; };
}
using FVector = UE::Math::TVector<double>;
