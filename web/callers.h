// Notices callers who hang up.
#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "base/stop.h"

namespace twistbook {

/// Reads and drops the rest of a refused request. A caller that is cut off while sending never sees
/// the reason.
void hear_out(int own_port, int caller_port);

/// The requests that are being answered, so that each can be stopped when its caller hangs up.
class Callers {
 public:
  /// One request, for as long as this lives.
  class Call {
   public:
    Call(Callers& callers, int own_port, int caller_port);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    Stop stop() const { return Stop(is_over_); }

   private:
    friend Callers;

    Callers& callers_;
    int socket_;
    std::atomic<bool> is_over_ = false;
  };

  /// Stops each request whose caller has gone, or all of them.
  void check(bool stop_all);

 private:
  std::mutex mutex_;
  std::list<Call*> calls_;
};

}  // namespace twistbook
