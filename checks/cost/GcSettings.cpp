//===- GcSettings.cpp - uegc-advice-gc-settings ---------------------------===//

#include "driver/Check.h"

namespace clang::uegc {
namespace {

constexpr double LongestInterval = 600;

/// What is wrong with a setting, and its remedy; empty if nothing is.
std::string problemWith(const Fact &Setting) {
  double Seconds = 0;
  if (Setting.Subject == "gc.timebetweenpurgingpendingkillobjects" &&
      !Setting.Object.rtrim("fF").getAsDouble(Seconds) &&
      Seconds > LongestInterval)
    return ("'gc.TimeBetweenPurgingPendingKillObjects' waits " +
            Setting.Object +
            " seconds between collections, which makes hitches rarer and "
            "worse; stay near the default of 60")
        .str();
  if (Setting.Subject == "gc.creategcclusters" && !isTruthy(Setting.Object))
    return "'gc.CreateGCClusters' is off, so the collector traces each object "
           "of an asset on its own; turn it on";
  // The reader gives this key its successor's name where it is still current.
  if (Setting.Subject == "gc.pendingkillenabled")
    return "'gc.PendingKillEnabled' is out of date from Unreal 5.4 on; rename "
           "it to 'gc.GarbageEliminationEnabled'";
  return "";
}

class GcSettings : public Check {
  void propose(const Program &P, Proposer Report) const override {
    for (const Fact *Setting : P.all(Fact::Setting))
      if (std::string Problem = problemWith(*Setting); !Problem.empty())
        Report(Setting->Loc, Setting->Owner, Setting->Subject).say(Problem);
  }
};

RegisterCheck<GcSettings> Registered("uegc-advice-gc-settings");

} // namespace
} // namespace clang::uegc
