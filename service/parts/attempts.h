// Reads what the user has done so far.
#pragma once

#include "notation/write_up.h"
#include "service/call.h"

namespace twistbook::service {

void declare_after(Form& form, Text& after);

/// Round brackets mean the inverse scramble if the method works on that. Any remarks are passed on.
WriteUp read_attempt_by(Call& call, const std::string& text, const Method& method,
                        const std::optional<Moves>& scramble);
/// None unless they are given.
Sides read_after(Call& call, const Text& after, const Method& method,
                 const std::optional<Moves>& scramble);

}  // namespace twistbook::service
