//===- Holders.cpp - What the checks on members and globals share ---------===//

#include "analysis/Holders.h"
#include "facts/Endings.h"
#include "facts/Exposure.h"
#include "facts/Values.h"

namespace clang::uegc {

const CXXMethodDecl *ownCollectorOf(const CXXRecordDecl &Class) {
  for (const CXXMethodDecl *Method : Class.methods())
    if (isOneOf(nameOf(Method),
                {"AddReferencedObjects", "AddStructReferencedObjects"}))
      return Method;
  return nullptr;
}

bool hasCollector(Unit &U, const CXXRecordDecl *Class) {
  return U.Types.isA(Class, "FGCObject") ||
         (U.Types.isReflected(Class) && ownCollectorOf(*Class));
}

bool isUnreflectedReference(Unit &U, const FieldDecl &Member) {
  // A reference to a container or a pointer holds nothing itself.
  if (Member.getType()->isReferenceType() &&
      !U.Types.isObject(classOf(Member.getType())))
    return false;
  // A tick function is a part of the object that it points at.
  return Member.getDeclName() && ownerOf(Member) && U.shapeOf(Member).RawLeaf &&
         !(U.Types.isA(ownerOf(Member), "FTickFunction") &&
           U.shapeOf(Member).isLeaf()) &&
         !(U.Types.hasProperty(Member) && U.Types.isReflected(ownerOf(Member)));
}

Draft reportUntracked(Unit &U, const ValueDecl &D) {
  return U.report(D).ask(U.Types.key(&D)).refutedBy(nameOf(&D));
}

bool isUntracked(const Program &P, const Draft &D) {
  StringRef Node = D->Question[0];
  // The editor can replace an asset, and then updates only a UPROPERTY.
  const Fact *Member = P.first(Fact::Member, Node);
  const Fact *Owner = Member && !Member->has(Fact::Global)
                          ? P.first(Fact::Class, Member->Owner)
                          : nullptr;
  bool CouldBeProperty = Owner && Owner->has(Fact::Reflected);
  auto IsSafe = [&](StringRef From, StringRef In) {
    return isRooted(P, From, In) && !(From == FoundAsset && CouldBeProperty);
  };
  if (isReported(P, Node) || onlyTakes(P, Node, "", IsSafe) ||
      isClearedOnDeath(P, Node))
    return false;
  D.strictIf(hasTwin(P, Node));
  return true;
}

bool holdsWorld(Unit &U, const Shape &S) {
  return S.RawLeaf && (U.Types.isA(S.RawLeaf->Class, "UWorld") ||
                       U.Types.isA(S.RawLeaf->Class, "ULevel"));
}

StringRef remedyWithoutReflection(const Program &P, StringRef Node) {
  const Fact *Member = P.first(Fact::Member, Node);
  if (Member && Member->has(Fact::ByValue))
    return "report the struct from an FGCObject, or keep it in a UPROPERTY";
  if (Member && P.isPartOfMap(Member->Object))
    return "make it a TWeakObjectPtr, since the map owns the object";
  if (provenanceOf(P, Node).IsMade)
    return "it owns the object, so make it a TStrongObjectPtr, or report it "
           "from an FGCObject";
  return "make it a TWeakObjectPtr if something else owns the object, and else "
         "a TStrongObjectPtr";
}

} // namespace clang::uegc
