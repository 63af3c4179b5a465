// What `cluster` is asked: a search, and how to share it out.
#pragma once

#include "service/jobs/grow.h"
#include "service/jobs/search.h"

namespace twistbook::cli {

struct ClusterRequest : service::SearchFields, service::GrowFields {
  service::Number shards;
  service::Text dir;
  service::Texts sbatch;
  service::Number rounds;
  service::Number round;  ///< how many have been run
  bool dry_run = false;
};

}  // namespace twistbook::cli
