//===- InitCaptures.h - The captures that Clang drops -----------*- C++ -*-===//
//
// Clang drops `[Name = Value]` when Value has an error, or names a local whose
// initializer has one: any result of an unknown call. The lambda's body then
// does not find the name. The usual forms of Value are read again from the
// text:
//
//   Local   Value.Field   Value->Field
//   MoveTemp(Value)   Cast<T>(Value)
//   TWeakObjectPtr<T>(Value)   MakeWeakObjectPtr(Value)
//
//===----------------------------------------------------------------------===//

#ifndef UEGC_FRONTEND_INITCAPTURES_H
#define UEGC_FRONTEND_INITCAPTURES_H

namespace clang {
class IdentifierInfo;
class Scope;
class Sema;
class VarDecl;
} // namespace clang

namespace clang::uegc {

/// The variable for the dropped capture \p Name of a lambda that is being
/// parsed, or null. It is a local of the function around the lambda.
VarDecl *restoreCapture(Sema &S, Scope *Where, IdentifierInfo &Name);

} // namespace clang::uegc

#endif
