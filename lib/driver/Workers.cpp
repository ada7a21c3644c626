//===- Workers.cpp - Jobs that may crash, hang or eat memory --------------===//

#include "driver/Workers.h"
#include "support/Limits.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CrashRecoveryContext.h"

#ifdef LLVM_ON_UNIX
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif
#endif

namespace clang::uegc {

#ifdef LLVM_ON_UNIX
namespace {

using Clock = std::chrono::steady_clock;
using llvm::sys::RetryAfterSignal;
constexpr int OutOfMemory = 77;

uint64_t limit(StringRef Variable, uint64_t Default) {
  uint32_t Set = 0;
  std::string Text = llvm::sys::Process::GetEnv(Variable).value_or("");
  return StringRef(Text).getAsInteger(10, Set) || !Set ? Default : Set;
}
uint64_t seconds() { return limit("UEGC_TIME_LIMIT", limits::Seconds); }
uint64_t megabytes() {
  return limit("UEGC_MEMORY_LIMIT", limits::MemoryMegabytes);
}

/// What goes before a result, or before the reason why there is none.
struct Heading {
  uint64_t Size = 0, IsRefusal = 0;
};

bool receive(int Socket, void *Into, size_t Size) {
  for (auto *At = static_cast<char *>(Into); Size;) {
    ssize_t Got = RetryAfterSignal(-1, ::read, Socket, At, Size);
    if (Got <= 0)
      return false;
    At += Got;
    Size -= Got;
  }
  return true;
}

bool transmit(int Socket, const void *From, size_t Size) {
  for (const auto *At = static_cast<const char *>(From); Size;) {
    ssize_t Sent = RetryAfterSignal(-1, ::send, Socket, At, Size, MSG_NOSIGNAL);
    if (Sent <= 0)
      return false;
    At += Sent;
    Size -= Sent;
  }
  return true;
}

bool answer(int Socket, StringRef Text, bool IsRefusal) {
  Heading Head{Text.size(), IsRefusal};
  return transmit(Socket, &Head, sizeof(Head)) &&
         transmit(Socket, Text.data(), Text.size());
}

[[noreturn]] void serve(int Socket, function_ref<std::string(size_t)> Work) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  // The parent's handlers would remove its half-written files.
  for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGBUS, SIGILL, SIGFPE,
                     SIGABRT, SIGTRAP})
    std::signal(Signal, SIG_DFL);
  rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
#if !LLVM_ADDRESS_SANITIZER_BUILD
  rlimit Memory{megabytes() << 20, megabytes() << 20};
  setrlimit(RLIMIT_AS, &Memory);
#endif
  std::set_new_handler([] { _exit(OutOfMemory); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemory); });
  llvm::install_fatal_error_handler(
      [](void *To, const char *Why, bool) {
        answer(*static_cast<int *>(To), Why, /*IsRefusal=*/true);
        _exit(1);
      },
      &Socket);
  llvm::thread(std::optional<unsigned>(limits::StackMegabytes << 20), [&] {
    for (size_t Job = 0; receive(Socket, &Job, sizeof(Job));)
      if (!answer(Socket, Work(Job), /*IsRefusal=*/false))
        break;
  }).join();
  _exit(0);
}

class Pool {
public:
  Pool(size_t Count, function_ref<std::string(size_t)> Work,
       function_ref<void(size_t, Expected<std::string>)> Done)
      : Count(Count), Work(Work), Done(Done) {}

  void run(unsigned Jobs) {
    Workers.resize(std::min<size_t>(Jobs, Count));
    for (Worker &W : Workers)
      feed(W);
    while (llvm::any_of(Workers, [](const Worker &W) { return W.Socket >= 0; }))
      collect();
  }

private:
  struct Worker {
    pid_t Process = 0;
    int Socket = -1;
    size_t Job = 0;
    Clock::time_point Deadline;
  };

  Error start(Worker &W) {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) != 0)
      return llvm::errorCodeToError(llvm::errnoAsErrorCode());
    W.Process = fork();
    std::error_code Problem = llvm::errnoAsErrorCode();
    if (W.Process == 0) {
      close(Ends[0]);
      for (const Worker &Other : Workers)
        close(Other.Socket);
      serve(Ends[1], Work);
    }
    close(Ends[1]);
    if (W.Process < 0) {
      close(Ends[0]);
      return llvm::errorCodeToError(Problem);
    }
    W.Socket = Ends[0];
    return Error::success();
  }

  /// Returns the worker's status, as `waitpid` gives it.
  static int stop(Worker &W) {
    kill(W.Process, SIGKILL);
    close(std::exchange(W.Socket, -1));
    int Status = 0;
    RetryAfterSignal(-1, ::waitpid, W.Process, &Status, 0);
    return Status;
  }

  void feed(Worker &W) {
    while (Next < Count) {
      W.Job = Next++;
      if (Error E = W.Socket < 0 ? start(W) : Error::success()) {
        Done(W.Job, createStringError("no worker process could start: " +
                                      toString(std::move(E))));
        continue;
      }
      W.Deadline = Clock::now() + std::chrono::seconds(seconds());
      // A dead worker shows when its answer is read.
      transmit(W.Socket, &W.Job, sizeof(W.Job));
      return;
    }
    if (W.Socket >= 0)
      stop(W);
  }

  static Expected<std::string> answerOf(Worker &W) {
    Heading Head;
    bool IsWhole = receive(W.Socket, &Head, sizeof(Head));
    std::string Text(IsWhole ? Head.Size : 0, '\0');
    IsWhole = IsWhole && receive(W.Socket, Text.data(), Text.size());
    if (IsWhole && !Head.IsRefusal)
      return Text;
    int Status = stop(W);
    if (IsWhole)
      return createStringError("its parse was stopped: " + Text);
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemory)
      return createStringError("its parse needs more than " +
                               Twine(megabytes()) +
                               " MiB; see UEGC_MEMORY_LIMIT");
    return createStringError(
        Twine("its parse crashed: ") +
        (WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "fatal error"));
  }

  void collect() {
    SmallVector<pollfd> Waiting;
    for (const Worker &W : Workers)
      Waiting.push_back({W.Socket, POLLIN, 0});
    poll(Waiting.data(), Waiting.size(), /*timeout=*/1000);
    for (auto [W, State] : llvm::zip(Workers, Waiting)) {
      size_t Job = W.Job;
      if (State.revents) {
        Expected<std::string> Answer = answerOf(W);
        feed(W);
        Done(Job, std::move(Answer));
      } else if (W.Socket >= 0 && Clock::now() > W.Deadline) {
        stop(W);
        feed(W);
        Done(Job,
             createStringError("its parse took more than " + Twine(seconds()) +
                               " seconds; see UEGC_TIME_LIMIT"));
      }
    }
  }

  size_t Count, Next = 0;
  function_ref<std::string(size_t)> Work;
  function_ref<void(size_t, Expected<std::string>)> Done;
  std::vector<Worker> Workers;
};

} // namespace

void runIsolated(size_t Count, unsigned Jobs,
                 function_ref<std::string(size_t)> Work,
                 function_ref<void(size_t, Expected<std::string>)> Done) {
  Pool(Count, Work, Done).run(Jobs);
}

#else

void runIsolated(size_t Count, unsigned, function_ref<std::string(size_t)> Work,
                 function_ref<void(size_t, Expected<std::string>)> Done) {
  llvm::CrashRecoveryContext::Enable();
  for (size_t Job = 0; Job < Count; ++Job) {
    std::string Result;
    if (llvm::CrashRecoveryContext().RunSafelyOnThread(
            [&] { Result = Work(Job); }, limits::StackMegabytes << 20))
      Done(Job, std::move(Result));
    else
      Done(Job, createStringError("its parse crashed"));
  }
}

#endif

} // namespace clang::uegc
