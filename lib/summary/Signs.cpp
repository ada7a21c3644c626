//===- Signs.cpp - What suggests that a place is safe ---------------------===//

#include "summary/Signs.h"
#include "llvm/Support/ErrorHandling.h"

namespace clang::uegc {

StringRef describe(Sign One) {
  switch (One) {
  case Sign::Scratch:
    return "scratch: it is only used in the call that sets it";
  case Sign::OnlyCompared:
    return "only-compared: nothing follows it to its object";
  case Sign::StaysEmpty:
    return "stays-empty: nothing in the project puts an object into it";
  case Sign::NativeTypes:
    return "native-types: it holds types, and none is shown to be an asset's";
  case Sign::HeldElsewhere:
    return "held-elsewhere: a tracked reference has its objects too";
  case Sign::RootedElsewhere:
    return "rooted-elsewhere: its objects are rooted, though not on every path";
  case Sign::PointsAtOwner:
    return "points-at-owner: it seems to point back at what owns its holder";
  case Sign::ClearedOnEvent:
    return "cleared-on-event: it may be cleared when its object ends";
  case Sign::OwnerIsBrief:
    return "owner-is-brief: its holder seems to end with the call that makes "
           "it";
  case Sign::EndedByEngine:
    return "ended-by-engine: the engine ends its holder with what that serves";
  case Sign::Sentinel:
    return "sentinel: it is a constant or a fallback";
  case Sign::SharedWeak:
    return "shared-weak: it is no pointer to a UObject";
  case Sign::MayBeTested:
    return "may-be-tested: an ensure, a plain pointer or code that uegc cannot "
           "read vouches for it";
  case Sign::Sifted:
    return "sifted: its list has just been tested and thinned";
  case Sign::SetOnce:
    return "set-once: it is given its holder's surroundings, at the start";
  case Sign::GivenByCaller:
    return "given-by-caller: a caller that is out of sight chooses it";
  case Sign::MayBeCancelled:
    return "may-be-cancelled: teardown ends it on some paths, or ends what "
           "holds it";
  case Sign::Lasts:
    return "lasts: the object seems to outlast what points at it";
  case Sign::InMenu:
    return "in-menu: the callback ends with its menu";
  case Sign::OnlyTested:
    return "only-tested: the lambda only compares it with null";
  case Sign::RunsAtOnce:
    return "runs-at-once: on the game thread the callee runs it at once";
  case Sign::WatchedByCallee:
    return "watched-by-callee: the callee takes a weak pointer to it along";
  case Sign::MayBeOwned:
    return "may-be-owned: nothing shows that what holds the callback lasts "
           "longer";
  case Sign::MayBeAwaited:
    return "may-be-awaited: a function on its way waits for something";
  case Sign::Unshared:
    return "unshared: nothing shows another thread at this member";
  case Sign::InAnimation:
    return "in-animation: the game thread waits for an animation's worker";
  case Sign::SceneQuery:
    return "scene-query: the physics scene has a lock of its own";
  case Sign::GuessedCall:
    return "guessed-call: only a type says that the worker gets here";
  case Sign::SwitchedOff:
    return "switched-off: the flag that starts the worker keeps it from here";
  case Sign::HandedOver:
    return "handed-over: its result may tell the caller that it has the lock";
  case Sign::InTest:
    return "in-test: only automation tests run it, and they decide when the "
           "collector does";
  case Sign::LostJump:
    return "lost-jump: the parse lost a jump here, so this path may not exist";
  case Sign::InertDeleter:
    return "inert-deleter: each deleter in sight does nothing";
  case Sign::NamedOnly:
    return "named-only: only its name says that the type is a UObject";
  case Sign::ForOtherModules:
    return "for-other-modules: what it needs may be done by code that is not "
           "in this checkout";
  case Sign::OncePerModule:
    return "once-per-module: it runs once, for an object that lasts as long as "
           "its module";
  case Sign::JustLoaded:
    return "just-loaded: it is used in the callback of a load";
  case Sign::MayBeFiltered:
    return "may-be-filtered: the loop picks among its objects, or has no world "
           "of its own";
  case Sign::MayBeAdopted:
    return "may-be-adopted: the flag is cleared on objects that uegc cannot "
           "trace";
  case Sign::EndsEarly:
    return "ends-early: it only brings forward what the collector would do";
  }
  llvm_unreachable("a sign has no text");
}

} // namespace clang::uegc
