// What the jobs that fill a library are told about its size.
#pragma once

#include "common.h"

namespace twistbook::service {

struct DiskFields {
  Bytes disk;
  bool force = false;
};

void declare_disk(Form& form, DiskFields& fields);

}  // namespace twistbook::service
