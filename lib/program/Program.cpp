//===- Program.cpp - The summaries of all files, joined -------------------===//

#include "program/Program.h"
#include "summary/Fields.h"

namespace clang::uegc {

Program::Program(ArrayRef<const Record *> Records) {
  auto Add = [](auto &Into, const auto &From) {
    llvm::append_range(Into, llvm::make_pointer_range(From));
  };
  for (const Record *R : Records) {
    Add(Own->Classes, R->Classes);
    Add(Own->References, R->References);
    Add(Own->Definitions, R->Definitions);
    Add(Own->Settings, R->Settings);
    Add(Own->Bodies, R->Bodies);
  }
}

Program::Program(const Program &Base, const Record &Live) : Program(&Live) {
  this->Base = &Base;
  Replaced = Live.File;
}

template <typename T> static StringRef fileOf(const T *Item) {
  return Item->Loc.File;
}
template <typename T> static StringRef fileOf(At<T> Item) {
  return Item.In->Loc.File;
}

/// Puts what the live file has where a whole run would have it, so that both
/// give the same notes.
template <typename Getter> auto Program::joined(Getter Get) const {
  auto Live = Get(*Own);
  if (!Base)
    return Live;
  auto Found = Get(*Base->Own);
  llvm::erase_if(Found, [&](auto Item) { return fileOf(Item) == Replaced; });
  Found.insert(llvm::partition_point(
                   Found, [&](auto Item) { return fileOf(Item) < Replaced; }),
               Live.begin(), Live.end());
  return Found;
}

/// What \p Index has for \p Key, in a list of another size.
template <typename Result, typename Map, typename KeyTy>
static Result listAt(const Map &Index, KeyTy Key) {
  auto Found = Index.find(Key);
  return Found == Index.end() ? Result() : Result(ArrayRef(Found->second));
}

/// Those in the list \p Of that have \p Name among their names.
template <typename T, typename Namer>
Program::List<T> Program::lookup(Index<T> Tables::*In, List<T> Tables::*Of,
                                 StringRef Name, Namer NamesOf) const {
  return joined([&](const Tables &All) {
    auto Fill = [&](auto &Map) {
      for (const T *One : All.*Of)
        for (StringRef Key : ArrayRef<StringRef>(std::invoke(NamesOf, *One)))
          Map[Key].push_back(One);
    };
    return listAt<List<T>>((All.*In).get(Fill), Name);
  });
}

template <typename T> static const T *firstOf(const Program::List<T> &Found) {
  return Found.empty() ? nullptr : Found.front();
}

Program::List<ClassInfo> Program::classes() const {
  return joined([](const Tables &T) { return T.Classes; });
}

const ClassInfo *Program::classNamed(StringRef Name) const {
  return firstOf(
      lookup(&Tables::ClassByName, &Tables::Classes, Name, &ClassInfo::Name));
}

Program::List<ClassInfo> Program::derivedFrom(StringRef Base) const {
  return lookup(&Tables::ClassByBase, &Tables::Classes, Base,
                &ClassInfo::Bases);
}

Program::List<Reference> Program::references() const {
  return joined([](const Tables &T) { return T.References; });
}

Program::List<Reference> Program::referencesOf(Node Variable) const {
  if (!Variable.is(Node::Variable))
    return {};
  return lookup(&Tables::ReferenceByName, &Tables::References, Variable.Name,
                &Reference::Name);
}

const Reference *Program::referenceOf(Node Variable) const {
  return firstOf(referencesOf(Variable));
}

Program::List<Reference> Program::membersOf(StringRef Class) const {
  return lookup(&Tables::ReferenceByOwner, &Tables::References, Class,
                &Reference::Owner);
}

Program::List<Reference> Program::referencesTo(StringRef Class) const {
  return lookup(&Tables::ReferenceByTarget, &Tables::References, Class,
                &Reference::Target);
}

const GlobalDefinition *Program::definitionOf(Node Global) const {
  return firstOf(lookup(&Tables::DefinitionByName, &Tables::Definitions,
                        Global.Name, &GlobalDefinition::Name));
}

Program::List<Body> Program::bodiesOf(StringRef Function) const {
  return lookup(&Tables::BodyByName, &Tables::Bodies, Function, &Body::Name);
}

const Body *Program::bodyOf(StringRef Function) const {
  return firstOf(bodiesOf(Function));
}

Program::List<Body> Program::methodsOf(StringRef Class) const {
  return lookup(&Tables::BodyByClass, &Tables::Bodies, Class,
                [](const Body &B) {
                  return ArrayRef(&B.Class, !B.isLambda() && !B.Class.empty());
                });
}

Program::List<Body> Program::lambdasIn(StringRef Function) const {
  return lookup(
      &Tables::BodyByParent, &Tables::Bodies, Function,
      [](const Body &B) { return ArrayRef(&B.Parent, B.isLambda()); });
}

bool Program::hasUnresolvedCall(StringRef Name) const {
  return firstOf(joined([&](const Tables &T) {
    // One body of each file is enough.
    auto Fill = [&](auto &Map) {
      for (const Body *B : T.Bodies)
        for (StringRef Called : B->Unresolved)
          if (auto &Known = Map[Called];
              Known.empty() || Known.back()->Loc.File != B->Loc.File)
            Known.push_back(B);
    };
    return listAt<List<Body>>(T.BodyByUnresolved.get(Fill), Name);
  }));
}

const Program::Ops &Program::Tables::opsOf(size_t Kind) const {
  return ByKind[Kind].get([&](Ops &Found) {
    for (const Body *B : Bodies)
      if (!B->Lacks[Kind])
        for (const Op &One : B->Ops)
          if (One.What.index() == Kind)
            Found.push_back({B, &One});
  });
}

Program::Ops Program::allOps(size_t Kind) const {
  return joined([&](const Tables &T) { return T.opsOf(Kind); });
}

Program::Ops Program::opsAbout(size_t Kind, Node About) const {
  return joined([&](const Tables &T) {
    auto Fill = [&](auto &Map) {
      for (AnyOp One : T.opsOf(Kind)) {
        auto Add = [&](Node Named) {
          if (!Named || Named.is(Node::Unseen))
            return;
          if (auto &Known = Map[Named];
              Known.empty() || Known.back().Is != One.Is)
            Known.push_back(One);
        };
        forEachField<Node>(const_cast<Op &>(*One.Is), Add);
      }
    };
    return listAt<Ops>(T.ByNode[Kind].get(Fill), About);
  });
}

Program::List<Setting> Program::settings() const {
  return joined([](const Tables &T) { return T.Settings; });
}

bool isTruthy(StringRef Value) {
  double Number = 0;
  return isOneOf(Value.lower(), {"true", "yes", "on"}) ||
         (!Value.getAsDouble(Number) && Number != 0);
}

bool Program::isSet(StringRef Name, bool Value) const {
  return llvm::any_of(settings(), [&](const Setting *One) {
    return One->Name == Name && isTruthy(One->Value) == Value;
  });
}

} // namespace clang::uegc
