#include "service/kept_progress.h"

namespace twistbook::service {

void write(const JobProgress::Mean& mean, Record& record) {
  record.add("method", mean.method).add("seconds", mean.seconds).add("mean", mean.mean);
}

void write(const JobProgress& progress, Record& record) {
  record.add("running", progress.is_running)
      .add("title", progress.title)
      .add("share", progress.share)
      .add_some("seconds_left", progress.seconds_left)
      .add_some("stops_in", progress.stops_in)
      .add("notes", progress.notes)
      .add("means", progress.means)
      .as_table();
}

}  // namespace twistbook::service
