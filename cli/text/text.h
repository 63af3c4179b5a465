// Each result as text for people.
#pragma once

#include "service/jobs/jobs.h"
#include "service/record.h"

namespace twistbook::cli {

// In strings.cpp.
std::string text_of(const service::ApplyResult& result);
std::string line_of(const service::ApplyResult& result);
std::string text_of(const service::LookupResult& result);
std::string line_of(const service::LookupResult& result);
std::string text_of(const service::GenerateResult& result);
std::string text_of(const service::ScrambleResult& result);

// In solves.cpp.
std::string text_of(const service::SolveResult& result);
std::string line_of(const service::SolveResult& result);
std::string text_of(const service::InsertResult& result);
std::string line_of(const service::InsertResult& result);
std::string text_of(const service::WaysResult& result);
std::string text_of(const service::ReviewResult& result);
/// The step's name, after its stage's unless it repeats that.
std::string step_label(const std::string& stage, const std::string& step);

// In coaching.cpp.
std::string speed_review_text(const service::ReviewResult& result);
std::string text_of(const service::CoachResult& result);

// In library.cpp.
std::string text_of(const service::SearchResult& result);
std::string text_of(const service::StatsResult& result);
std::string text_of(const service::MergeResult& result);
std::string text_of(const service::VerifyResult& result);
std::string text_of(const service::ImportResult& result);
std::string text_of(const service::ExportResult& result);
std::string text_of(const service::ForgetResult& result);
std::string text_of(const service::LearnResult& result);

// In growth.cpp.
std::string text_of(const service::GrowResult& result);
std::string text_of(const service::ListResult& result);

/// A job with no text of its own shows its fields.
template <class Result>
std::string text_of(const Result& result) {
  return service::Record::of(result).dump(2);
}

/// For one line of a file.
template <class Result>
std::string line_of(const Result& result) {
  return text_of(result);
}

}  // namespace twistbook::cli
