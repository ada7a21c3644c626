//===- Program.h - The facts of all files, joined ---------------*- C++ -*-===//

#ifndef UEGC_FACTS_PROGRAM_H
#define UEGC_FACTS_PROGRAM_H

#include "facts/Record.h"
#include "model/EngineClasses.h"
#include "llvm/ADT/SetVector.h"
#include <array>

namespace clang::uegc {

using Facts = SmallVector<const Fact *, 4>;
using NameSet = llvm::SmallSetVector<StringRef, 8>;

class Program {
public:
  /// The records must outlive the program.
  explicit Program(ArrayRef<const Record *> Records);
  /// \p Base with the facts of one file replaced. Its indexes are shared, so
  /// this is cheap enough for every keystroke.
  Program(const Program &Base, const Record &Live);

  Facts all(Fact::KindTy Kind) const;
  /// The same, but only the live file's if there is one. Findings elsewhere are
  /// then not wanted.
  ArrayRef<const Fact *> inView(Fact::KindTy Kind) const {
    return Tables[Kind].All;
  }
  Facts bySubject(Fact::KindTy Kind, StringRef Subject) const;
  Facts byObject(Fact::KindTy Kind, StringRef Object) const;
  Facts byOwner(Fact::KindTy Kind, StringRef Owner) const;
  /// The first fact of this kind about \p Subject, or null.
  const Fact *first(Fact::KindTy Kind, StringRef Subject) const;

  /// Whether \p Function is defined, and has one of \p Flags.
  bool isFunction(StringRef Function, uint32_t Flags) const {
    const Fact *Defined = first(Fact::Function, Function);
    return Defined && Defined->has(Flags);
  }

  /// \p Class and all its bases, the engine's too.
  NameSet ancestors(StringRef Class) const;
  /// \p Class and all that derive from it in the project.
  NameSet descendants(StringRef Class) const;
  bool derivesFrom(StringRef Class, StringRef Base) const {
    return ancestors(Class).contains(Base);
  }
  bool has(StringRef Class, ClassTrait Has) const {
    return llvm::any_of(ancestors(Class),
                        [&](StringRef Base) { return isListed(Base, Has); });
  }
  bool isActorOrComponent(StringRef Class) const {
    return derivesFrom(Class, "AActor") ||
           derivesFrom(Class, "UActorComponent");
  }
  /// Whether objects of \p Class end with their map at the latest.
  bool isPartOfMap(StringRef Class) const {
    return isActorOrComponent(Class) || derivesFrom(Class, "UWorld") ||
           derivesFrom(Class, "ULevel");
  }
  /// Whether one object can be of both classes.
  bool areRelated(StringRef A, StringRef B) const {
    return derivesFrom(A, B) || derivesFrom(B, A);
  }

  /// Whether some platform's settings give the console variable \p Name, in
  /// lower case, the truth value \p Value.
  bool isSet(StringRef Name, bool Value) const;

  /// A result of type \c T, built from the program on first use.
  template <typename T> const T &derived() const {
    static const char Key = 0;
    if (!Derived.contains(&Key)) {
      auto Made = std::make_shared<T>(*this);
      Derived[&Key] = std::move(Made);
    }
    return *static_cast<const T *>(Derived[&Key].get());
  }

private:
  using FactIndex = DenseMap<StringRef, SmallVector<const Fact *, 1>>;
  struct Table {
    std::vector<const Fact *> All;
    mutable std::array<std::optional<FactIndex>, 3> Indexes;
  };
  Facts find(Fact::KindTy Kind, unsigned Column, StringRef Key) const;
  void dropReplaced(Facts &Found) const;

  std::array<Table, Fact::KindCount> Tables;
  const Program *Base = nullptr;
  StringRef Replaced;
  mutable DenseMap<const void *, std::shared_ptr<void>> Derived;
};

/// \p Start and all that \p Step adds to the set from what is in it.
inline NameSet closure(ArrayRef<StringRef> Start,
                       function_ref<void(StringRef, NameSet &)> Step) {
  NameSet Found(Start.begin(), Start.end());
  for (size_t I = 0; I < Found.size(); ++I)
    Step(Found[I], Found);
  return Found;
}

/// What the engine takes a setting's text to mean.
bool isTruthy(StringRef Value);

} // namespace clang::uegc

#endif
