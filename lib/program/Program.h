//===- Program.h - The summaries of all files, joined -----------*- C++ -*-===//

#ifndef UEGC_PROGRAM_PROGRAM_H
#define UEGC_PROGRAM_PROGRAM_H

#include "program/Hierarchy.h"
#include "summary/Record.h"
#include "llvm/Support/Threading.h"
#include <array>
#include <memory>

namespace clang::uegc {

/// The end of a question about the program. Only Yes is a proof.
enum class Answer : uint8_t { No, Unknown, Yes };

class Program {
public:
  /// The records, which are in the order of their files, must outlive it.
  explicit Program(ArrayRef<const Record *> Records);
  /// \p Base with one file replaced. Its indexes are shared, so this is cheap
  /// enough for every keystroke.
  Program(const Program &Base, const Record &Live);
  /// The same program for another thread. It shares the indexes, and derives
  /// the rest for itself.
  explicit Program(const Program &Same)
      : Own(Same.Own), Base(Same.Base), Replaced(Same.Replaced) {}
  Program &operator=(const Program &) = delete;

  template <typename T> using List = SmallVector<const T *, 4>;

  const Hierarchy Classes{*this};
  List<ClassInfo> classes() const;
  /// Null for the engine's.
  const ClassInfo *classNamed(StringRef Name) const;
  List<ClassInfo> derivedFrom(StringRef Base) const;

  List<Reference> references() const;
  /// One for each class that the member or global refers to.
  List<Reference> referencesOf(Node Variable) const;
  const Reference *referenceOf(Node Variable) const;
  List<Reference> membersOf(StringRef Class) const;
  List<Reference> referencesTo(StringRef Class) const;
  const GlobalDefinition *definitionOf(Node Global) const;

  List<Body> bodiesOf(StringRef Function) const;
  const Body *bodyOf(StringRef Function) const;
  List<Body> methodsOf(StringRef Class) const;
  List<Body> lambdasIn(StringRef Function) const;
  /// Whether a method called \p Name is called on an object of unknown class.
  bool hasUnresolvedCall(StringRef Name) const;

  /// The ops of one kind that name \p About in any role.
  template <typename T> SmallVector<At<T>, 4> about(Node About) const {
    return typed<T>(opsAbout(Op::kindOf<T>(), About));
  }
  template <typename T> SmallVector<At<T>, 4> all() const {
    return typed<T>(allOps(Op::kindOf<T>()));
  }

  bool viewsAll() const { return !Base; }
  /// Those in which findings are wanted: all, or the live file's.
  ArrayRef<const Body *> bodiesInView() const { return Own->Bodies; }
  ArrayRef<const Reference *> referencesInView() const {
    return Own->References;
  }

  List<Setting> settings() const;
  /// Whether some platform's settings give the console variable \p Name, in
  /// lower case, the truth value \p Value.
  bool isSet(StringRef Name, bool Value) const;

  /// The program's one \c T, which is built from it on first use.
  template <typename T> T &derived() const {
    static const char Key = 0;
    if (!Derived.contains(&Key)) {
      auto Made = std::make_shared<T>(*this);
      Derived[&Key] = std::move(Made);
    }
    return *static_cast<T *>(Derived[&Key].get());
  }

private:
  using AnyOp = At<op::Return>;
  using Ops = SmallVector<AnyOp, 4>;

  template <typename T> static SmallVector<At<T>, 4> typed(const Ops &Found) {
    SmallVector<At<T>, 4> Result;
    for (const AnyOp &One : Found)
      Result.push_back({One.In, One.Is});
    return Result;
  }
  Ops opsAbout(size_t Kind, Node About) const;
  Ops allOps(size_t Kind) const;
  template <typename Getter> auto joined(Getter Get) const;

  /// Filled on its first use, by whichever thread comes first.
  template <typename T> class Lazy {
  public:
    template <typename Filler> const T &get(Filler Fill) const {
      llvm::call_once(Once, Fill, Value);
      return Value;
    }

  private:
    mutable llvm::once_flag Once;
    mutable T Value;
  };
  template <typename T>
  using Index = Lazy<DenseMap<StringRef, SmallVector<const T *, 1>>>;

  /// What this program's own records have.
  struct Tables {
    List<ClassInfo> Classes;
    List<Reference> References;
    List<GlobalDefinition> Definitions;
    List<Setting> Settings;
    List<Body> Bodies;
    Index<ClassInfo> ClassByName, ClassByBase;
    Index<Reference> ReferenceByName, ReferenceByOwner, ReferenceByTarget;
    Index<GlobalDefinition> DefinitionByName;
    Index<Body> BodyByName, BodyByClass, BodyByParent, BodyByUnresolved;
    std::array<Lazy<Ops>, Op::Kinds> ByKind;
    std::array<Lazy<DenseMap<Node, SmallVector<AnyOp, 1>>>, Op::Kinds> ByNode;

    const Ops &opsOf(size_t Kind) const;
  };
  template <typename T, typename Namer>
  List<T> lookup(Index<T> Tables::*In, List<T> Tables::*Of, StringRef Name,
                 Namer NamesOf) const;

  std::shared_ptr<Tables> Own = std::make_shared<Tables>();
  const Program *Base = nullptr;
  /// The file that \c Own has in place of the base's.
  StringRef Replaced;
  mutable DenseMap<const void *, std::shared_ptr<void>> Derived;
};

/// What the engine takes a setting's text to mean.
bool isTruthy(StringRef Value);

} // namespace clang::uegc

#endif
