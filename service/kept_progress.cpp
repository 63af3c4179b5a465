#include "service/kept_progress.h"

namespace twistbook::service {

Json progress_json(bool is_running, const KeptProgress::Reading& reading) {
  Json means = Json::array();
  for (const KeptProgress::Mean& one : reading.means)
    means.push_back({{"method", one.method}, {"seconds", one.seconds}, {"mean", one.mean}});
  return {{"running", is_running},
          {"title", reading.title},
          {"share", reading.share},
          {"notes", reading.notes},
          {"means", means}};
}

}  // namespace twistbook::service
