// The progress of requests that are still being answered.
#pragma once

#include <list>
#include <optional>

#include "service/kept_progress.h"

namespace twistbook::web {

class Watches {
 public:
  /// One job's progress, which can be read under its name for as long as this lives.
  class Watch : public service::KeptProgress {
   public:
    Watch(Watches& all, std::string name) : all_(all), name_(std::move(name)) {
      const std::lock_guard lock(all_.mutex_);
      all_.watches_.push_back(this);
    }
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() override {
      const std::lock_guard lock(all_.mutex_);
      all_.watches_.remove(this);
    }

   private:
    friend Watches;

    Watches& all_;
    std::string name_;
  };

  /// Nothing if no such job is running.
  std::optional<service::JobProgress> read(const std::string& name) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(watches_, name, &Watch::name_);
    return found != watches_.end() ? std::optional((*found)->read()) : std::nullopt;
  }

 private:
  std::mutex mutex_;
  std::list<Watch*> watches_;
};

/// Who has asked for a job.
struct Asker {
  Watches& watches;
  std::string watch;
  Stop stop;
};

}  // namespace twistbook::web
