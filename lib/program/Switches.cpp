//===- Switches.cpp - Code that a flag turns on or off --------------------===//

#include "program/Switches.h"

namespace clang::uegc {

static bool isSwitch(const Scope &S) {
  return S.Kind == Scope::On || S.Kind == Scope::Off;
}

bool switchesOff(Flow Given, const Body &Callee, const Op &One) {
  if (!Given->Into.is(Node::Parameter) || Given->Into.Name != Callee.Name)
    return false;
  return Callee.isIn(One, [&](const Scope &S) {
    unsigned Number = isSwitch(S) ? Callee.Places[S.Of].Parameter : 0;
    return Number && Number <= 16 &&
           llvm::any_of(Given.In->all<op::Call>(), [&](At<op::Call> Call) {
             unsigned Against =
                 S.Kind == Scope::On ? Call->Falses : Call->Trues;
             return Call.loc() == Given.loc() &&
                    Call->Callee.Name == Callee.Name &&
                    (Against >> (Number - 1) & 1);
           });
  });
}

bool areSwitchedApart(const Body &In, const Op &One, const Body &OtherIn,
                      const Op &Other) {
  return In.isIn(One, [&](const Scope &A) {
    return isSwitch(A) && In.Places[A.Of].Kind == Place::Field &&
           OtherIn.isIn(Other, [&](const Scope &B) {
             return isSwitch(B) && B.Kind != A.Kind &&
                    OtherIn.Places[B.Of].Name == In.Places[A.Of].Name;
           });
  });
}

} // namespace clang::uegc
