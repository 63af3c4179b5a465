// What the page asks that is no job: how to draw a puzzle or a case, and what a text holds.
#pragma once

#include "service/call.h"
#include "service/record.h"

namespace twistbook::web {

/// Each route of `describe` takes a few of these.
struct Question : service::Common {
  service::Text text;
  service::Text set;
  service::Text sheet;
  service::Text method;
  service::Text style;
  service::Text scheme;
  service::Text name;
};

struct Description {
  const char* route;
  void (*declare)(service::Form& form, Question& question);
  service::Json (*describe)(const Question& question, service::Call& call);
};

std::span<const Description> descriptions();

}  // namespace twistbook::web
