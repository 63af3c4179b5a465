#include "solver/hands/weights_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_list.h"
#include "notation/move_text.h"

namespace twistbook {
namespace {

using Kind = Feature::Kind;

constexpr int kEasyTurn = 10;
constexpr int kWidestWrist = 4;
constexpr size_t kMostWrists = 8;
constexpr std::array<std::pair<Kind, const char*>, 3> kSingleWeights = {
    {{Kind::regrip, "regrip"}, {Kind::balanced, "balanced"}, {Kind::undone, "undone"}}};

std::string folder_of_hands(const Puzzle& puzzle) { return "hands/" + puzzle.name(); }

/// Reads a file on top of those that it builds on.
class WeightsReader {
 public:
  explicit WeightsReader(const Puzzle& puzzle) : puzzle_(puzzle) {}

  void read_builtin(const std::string& name) {
    // Another program's definition need not have the moves that ours of the same name lists.
    if (name == kPlainHands && puzzle_.spec().loose_rotations) return;
    if (std::ranges::count(builtin_names(folder_of_hands(puzzle_)), name) > 0) {
      read(find_data_file(folder_of_hands(puzzle_), name, "model of hands"));
    } else if (name != kPlainHands && name != "none") {
      reject("the {} has no model '{}': use {} or none", puzzle_.name(), name,
             join(builtin_hands(puzzle_), ", "));
    }
  }

  void read(const DataFile& file) {
    const TomlTable root = TomlTable::parse(file);
    root.allow_only({"base", "rotates", "reversible", "other", "regrip", "balanced", "undone",
                     "also_try", "moves", "pairs", "runs", "first_use", "wrist"});
    root.at("base", [&] { read_builtin(root.text_or("base", kPlainHands)); });
    read_settings(root);
    read_table(root, "moves", 0, [&](const std::string& names, int weight) {
      for (const MoveId move : parse_moves(puzzle_, names))
        weights_.values[Feature::run(move)] = weight;
    });
    read_table(root, "pairs", -kHeaviestWeight,
               [&](const std::string& names, int weight) { read_pair(names, weight); });
    read_table(root, "runs", -kHeaviestWeight, [&](const std::string& run, int weight) {
      weights_.values[parse_run(run)] = weight;
    });
    read_table(root, "first_use", -kHeaviestWeight, [&](const std::string& name, int weight) {
      weights_.values[{Kind::first_use, {layer_token(puzzle_, one_move(name))}}] = weight;
    });
    if (root.has("wrist")) {
      weights_.wrists.clear();
      std::erase_if(weights_.values, [](const auto& one) { return one.first.kind == Kind::grip; });
    }
    for (const TomlTable& wrist : root.tables("wrist")) read_wrist(wrist);
  }

  Weights finish(const std::string& name) {
    weights_.name = name;
    for (size_t move = 0; move < puzzle_.moves().size(); ++move) {
      const int quarters = puzzle_.moves()[move].length[static_cast<size_t>(Metric::qtm)];
      weights_.values.try_emplace(Feature::run(static_cast<Token>(move)),
                                  other_.value_or(kEasyTurn * (1 + std::max(1, quarters)) / 2));
    }
    return weights_;
  }

 private:
  using Take = std::function<void(const std::string&, int)>;

  static void read_table(const TomlTable& parent, std::string_view name, int lowest,
                         const Take& take) {
    const std::optional<TomlTable> table = parent.table(name);
    if (!table) return;
    for (const std::string& key : table->keys()) {
      const int weight = table->number_or(key, 0, lowest, kHeaviestWeight);
      table->at(key, [&] { take(key, weight); });
    }
  }

  void read_settings(const TomlTable& root) {
    if (root.has("rotates")) weights_.rotates = root.flag("rotates");
    if (root.has("reversible")) weights_.reversible = root.flag("reversible");
    if (root.has("other")) other_ = root.number_or("other", 0, 0, kHeaviestWeight);
    for (const auto& [kind, key] : kSingleWeights) {
      const int lowest = kind == Kind::regrip ? 0 : -kHeaviestWeight;
      if (root.has(key)) weights_.values[{kind}] = root.number_or(key, 0, lowest, kHeaviestWeight);
    }
    if (root.has("also_try")) weights_.also_try = root.texts("also_try");
    for (const std::string& list : weights_.also_try)
      root.at("also_try", [&] { parse_move_set(puzzle_, list); });
  }

  Moves listed_moves(const std::string& names) const {
    return parse_moves(puzzle_, join(split(names, ","), " "));
  }

  MoveId one_move(const std::string& name) const {
    if (const std::optional<MoveId> move = puzzle_.find_move(name)) return *move;
    const Moves moves = parse_moves(puzzle_, name);
    if (moves.size() != 1) reject("'{}' is not one move", name);
    return moves.front();
  }

  void read_pair(const std::string& names, int weight) {
    const LayerSet layers = layers_of(puzzle_, listed_moves(names));
    if (std::popcount(layers) != 2) reject("a pair is two moves of different layers");
    const auto low = static_cast<Token>(kFirstLayer + std::countr_zero(layers));
    const auto high = static_cast<Token>(kFirstLayer + std::bit_width(layers) - 1);
    weights_.values[Feature::run(low, high)] = weights_.values[Feature::run(high, low)] = weight;
  }

  Feature parse_run(const std::string& text) const {
    const std::vector<std::string> words = split(text, " ");
    if (words.empty() || words.size() > 3) reject("a run has one to three places");
    Feature run = Feature::run(kAbsent);
    for (size_t at = 0; at < words.size(); ++at) {
      const std::string& word = words[at];
      const bool is_last = at + 1 == words.size();
      if ((word == "^" && (at > 0 || is_last)) || (word == "$" && !is_last))
        reject("^ may only begin a run, and $ only end one");
      Token& token = run.tokens.at(3 - words.size() + at);
      if (word == "^" || word == "$") {
        token = kEdge;
      } else if (word == "_") {
        token = kAnyMove;
      } else if (word.ends_with('*')) {
        token = layer_token(puzzle_, one_move(word.substr(0, word.size() - 1)));
      } else {
        token = one_move(word);
      }
    }
    return run;
  }

  void read_wrist(const TomlTable& entry) {
    entry.allow_only({"moves", "least", "most", "home", "up", "over", "down"});
    const auto number = static_cast<Token>(weights_.wrists.size());
    if (number == kMostWrists)
      entry.reject_at("moves", fmt::format("there may be {} wrists at most", kMostWrists));
    Wrist wrist{0, entry.number_or("least", -1, -kWidestWrist, 0),
                entry.number_or("most", 1, 0, kWidestWrist)};
    entry.at("moves",
             [&] { wrist.layers = layers_of(puzzle_, listed_moves(entry.text("moves"))); });
    weights_.wrists.push_back(wrist);
    for (size_t grip = 0; grip < kGripNames.size(); ++grip) {
      const Take take = [&](const std::string& name, int weight) {
        weights_.values[{Kind::grip, {number, static_cast<Token>(grip), one_move(name)}}] = weight;
      };
      read_table(entry, kGripNames.at(grip), -kHeaviestWeight, take);
    }
  }

  const Puzzle& puzzle_;
  Weights weights_;
  std::optional<int> other_;
};

/// As a TOML string.
std::string in_quotes(const std::string& text) {
  return '"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string layer_name(const Puzzle& puzzle, size_t layer) {
  return std::ranges::find(puzzle.moves(), layer, &Move::layer)->name;
}

std::string format_run(const Puzzle& puzzle, const Feature& run) {
  std::vector<std::string> words;
  for (const Token& token : run.tokens) {
    if (token == kEdge) {
      words.emplace_back(&token == &run.tokens.back() ? "$" : "^");
    } else if (token == kAnyMove) {
      words.emplace_back("_");
    } else if (token < kFirstLayer) {
      words.push_back(puzzle.moves()[token].name);
    } else if (token != kAbsent) {
      words.push_back(layer_name(puzzle, token - kFirstLayer) + "*");
    }
  }
  return join(words, " ");
}

std::string format_wrist(const Puzzle& puzzle, const Wrist& wrist) {
  std::vector<std::string> names;
  for (size_t layer = 0; layer < kMaxLayers; ++layer) {
    if ((wrist.layers >> layer & 1) != 0) names.push_back(layer_name(puzzle, layer));
  }
  return fmt::format("\n[[wrist]]\nmoves = {}\nleast = {}\nmost = {}\n",
                     in_quotes(join(names, " ")), wrist.least, wrist.most);
}

}  // namespace

std::vector<std::string> builtin_hands(const Puzzle& puzzle) {
  std::vector<std::string> names = builtin_names(folder_of_hands(puzzle));
  if (names.empty()) names.emplace_back(kPlainHands);
  return names;
}

Weights load_weights(const Puzzle& puzzle, const std::string& name_or_file) {
  WeightsReader reader(puzzle);
  if (name_or_file == kPlainHands) {
    reader.read_builtin(kPlainHands);
  } else {
    reader.read(find_data_file(folder_of_hands(puzzle), name_or_file, "model of hands"));
  }
  return reader.finish(name_or_file);
}

Weights parse_weights(const Puzzle& puzzle, const DataFile& file) {
  WeightsReader reader(puzzle);
  reader.read(file);
  return reader.finish(file.origin);
}

std::string format_weights(const Puzzle& puzzle, const Weights& weights) {
  std::string text = fmt::format("base = \"none\"\nother = 0\nrotates = {}\nreversible = {}\n",
                                 weights.rotates, weights.reversible);
  for (const auto& [kind, key] : kSingleWeights) {
    if (const auto found = weights.values.find({kind}); found != weights.values.end())
      text += fmt::format("{} = {}\n", key, found->second);
  }
  std::vector<std::string> lists = weights.also_try;
  std::ranges::transform(lists, lists.begin(), in_quotes);
  if (!lists.empty()) text += fmt::format("also_try = [{}]\n", join(lists, ", "));

  std::string first_uses = "\n[first_use]\n";
  std::string runs = "\n[runs]\n";
  std::vector<std::array<std::string, kGripNames.size()>> grips(weights.wrists.size());
  for (const auto& [feature, weight] : weights.values) {
    if (weight == 0) continue;
    const auto line = [value = weight](const std::string& key) {
      return fmt::format("{} = {}\n", in_quotes(key), value);
    };
    const auto& [first, second, third] = feature.tokens;
    if (feature.kind == Kind::run) runs += line(format_run(puzzle, feature));
    if (feature.kind == Kind::first_use)
      first_uses += line(layer_name(puzzle, first - kFirstLayer));
    if (feature.kind == Kind::grip) grips[first].at(second) += line(puzzle.moves()[third].name);
  }
  text += first_uses;
  for (size_t wrist = 0; wrist < grips.size(); ++wrist) {
    text += format_wrist(puzzle, weights.wrists[wrist]);
    for (size_t grip = 0; grip < kGripNames.size(); ++grip)
      text += fmt::format("\n[wrist.{}]\n{}", kGripNames.at(grip), grips[wrist].at(grip));
  }
  return text + runs;
}

}  // namespace twistbook
