#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/puzzles.h"

namespace twistbook::testing {
namespace {

using Bytes = std::vector<uint8_t>;

/// `count` permutations of `width`, end to end.
Bytes shuffles(size_t count, size_t width, std::mt19937_64& random) {
  Bytes bytes(count * width);
  for (auto first = bytes.begin(); first != bytes.end(); first += static_cast<ptrdiff_t>(width)) {
    std::iota(first, first + static_cast<ptrdiff_t>(width), 0);
    std::shuffle(first, first + static_cast<ptrdiff_t>(width), random);
  }
  return bytes;
}

/// Everything that the byte kernels give for one seed.
Bytes exercise(const Kernels& kernels, size_t width, uint64_t seed) {
  std::mt19937_64 random(seed);
  Bytes maps = shuffles(24, width, random);
  // Some maps agree, or differ only in their last bytes, so that there are ties and late
  // differences.
  for (size_t copy = 1; copy < 6; ++copy)
    std::copy_n(maps.begin(), 2 * width, &maps[copy * 2 * width]);
  std::swap(maps[4 * width - 1], maps[4 * width - 2]);
  const Bytes inputs = shuffles(2, width, random);
  const ImageMaps images{maps.data(), seed % 2 == 0 ? size_t{6} : 12};
  Bytes out(3 * width);
  kernels.gather(inputs.data(), &inputs[width], out.data());
  const Bytes moves = {3, 0, 23, 7, 7, 19};
  std::copy_n(inputs.begin(), width, &out[width]);
  kernels.replay(maps.data(), moves.data(), moves.size(), &out[width]);
  const LeastTies ties = kernels.least_image(
      inputs.data(), seed % 3 == 0 ? nullptr : &inputs[width], images, &out[2 * width]);
  std::vector<uint16_t> matches(images.count);
  matches.resize(kernels.matching_images(inputs.data(), &out[2 * width], images, matches.data()));
  CHECK(matches.size() == ties.forward);
  out.insert(out.end(), matches.begin(), matches.end());
  out.push_back(static_cast<uint8_t>(ties.backward));
  return out;
}

std::vector<uint32_t> hash(const Kernels& kernels, size_t words, size_t images) {
  constexpr size_t kRows = 40;
  constexpr size_t kStems = 50;
  constexpr size_t kPieces = 5;
  std::mt19937_64 random(words);
  std::vector<uint16_t> table(kRows * words * kLanes);
  std::vector<uint16_t> endings(images * kLanes);
  std::vector<uint32_t> rows(kStems * kPieces);
  std::ranges::generate(table, [&] { return random(); });
  std::ranges::generate(endings, [&] { return random() % 64; });
  std::ranges::generate(rows, [&] { return random() % kRows; });
  std::vector<LaneKeys> keys(kStems);
  kernels.hash_lanes({table.data(), endings.data(), rows.data(), kStems, kPieces, words, images, 63,
                      4, 0x3000, 0xcfff},
                     keys.data());
  std::vector<uint32_t> out(kStems);
  std::ranges::transform(keys, out.begin(), &LaneKeys::wanted);
  constexpr uint32_t kWordsPerSlice = 50;
  std::vector<uint32_t> filter(size_t{10} * kWordsPerSlice);
  std::ranges::generate(filter, [&] { return random() | 0x55555555; });
  kernels.sift_lanes({filter.data(), kWordsPerSlice, 3, 12, 0xffffff00}, keys.data(),
                     kStemsPerBatch);
  for (const LaneKeys& stem : keys) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      out.insert(out.end(), {stem.slice[lane], stem.tag_high[lane], stem.tag_low[lane]});
    out.insert(out.end(), {stem.wanted, stem.tied});
  }
  return out;
}

std::vector<uint32_t> sums(const Kernels& kernels, size_t width) {
  std::mt19937_64 random(width);
  const Bytes states = shuffles(7, width, random);
  std::vector<Codes> shares(2 * width);
  for (Codes& share : shares) std::ranges::generate(share.lanes, [&] { return random(); });
  const std::vector<Witness> witnesses = {{3, 0}, {40, 9}, {63, static_cast<uint32_t>(width)}};
  const std::vector<uint16_t> chosen = {0, 2, 3, 5, 6};
  std::vector<Codes> codes(7);
  kernels.sum_shares({shares.data(), witnesses.data(), witnesses.size(), states.data(),
                      chosen.data(), chosen.size()},
                     codes.data());
  std::vector<uint32_t> out;
  for (const Codes& code : codes) std::ranges::copy(code.lanes, std::back_inserter(out));
  return out;
}

}  // namespace

TEST_CASE("Every kernel that this CPU has agrees with its scalar twin") {
  for (const Simd simd : {Simd::avx2, Simd::avx512, Simd::neon}) {
    if (!cpu_supports(simd)) {
      WARN("not tested, since this CPU lacks it: " << simd_name(simd));
      continue;
    }
    for (const size_t width : std::array<size_t, 3>{64, 128, 256}) {
      INFO(simd_name(simd) << " at width " << width);
      CHECK(sums(kernels_for(simd, width), width) == sums(scalar_kernels(width), width));
      for (uint64_t seed = 0; seed < 100; ++seed)
        CHECK(exercise(kernels_for(simd, width), width, seed) ==
              exercise(scalar_kernels(width), width, seed));
    }
    for (const auto& [words, images] :
         std::map<size_t, size_t>{{4, 1}, {5, 5}, {6, 3}, {8, 8}, {12, 12}, {48, 48}}) {
      CHECK(hash(kernels_for(simd, 64), words, images) == hash(scalar_kernels(64), words, images));
    }
  }
}

TEST_CASE("The scalar kernels compose as plain indexing does") {
  std::mt19937_64 random(1);
  const Bytes maps = shuffles(2, 128, random);
  Bytes out(128);
  scalar_kernels(128).gather(&maps[128], maps.data(), out.data());
  for (size_t i = 0; i < 128; ++i) CHECK(out[i] == maps[128 + size_t{maps[i]}]);
}

TEST_CASE("Effects of every width compose and invert as plain indexing does") {
  std::mt19937_64 random(1);
  for (const size_t stickers : std::array<size_t, 7>{54, 128, 256, 257, 512, 513, 1024}) {
    const auto shuffled = [&] {
      Effect effect(stickers);
      effect.with_entries([&](auto entries) { std::ranges::shuffle(entries, random); });
      return effect;
    };
    const Effect first = shuffled();
    const Effect second = shuffled();
    Effect both;
    both = first.then(second);
    size_t right = 0;
    for (size_t place = 0; place < stickers; ++place)
      right += both[place] == second[first[place]] ? 1 : 0;
    CHECK(right == stickers);
    CHECK(both.then(second.inverse()) == first);
    CHECK(both.then(both.inverse()).is_identity());
    CHECK_FALSE(both.is_identity());
  }
}

}  // namespace twistbook::testing
