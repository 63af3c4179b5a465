/* Calls Tetraminx() from C on every state, against a breadth-first search over plain facelets. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <twistbook/tetraminx.h>

enum { kStates = 933120, kSlots = 1 << 21, kEntries = 28, kRoom = 12 };

/* Two bits for each facelet: the face that its colour belongs to. */
typedef uint64_t State;

static const int kTurns[4][3][3] = {{{kRK, kKB, kBR}, {kKR, kBK, kRB}, {cRL, cKL, cBL}},
                                    {{kKL, kLB, kBK}, {kLK, kBL, kKB}, {cLR, cBR, cKR}},
                                    {{kKR, kRL, kLK}, {kRK, kLR, kKL}, {cRB, cLB, cKB}},
                                    {{kLR, kRB, kBL}, {kRL, kBR, kLB}, {cLK, cRK, cBK}}};
static const char kSolvedFaces[] = "LRBKBRKLBKKRLLRBRKBLBKRLKLRB";

static State states[kStates + 1];
static long distances[kStates + 1];
static State slots[kSlots];

static void require(int holds, const char* claim) {
  if (holds) return;
  fprintf(stderr, "not true: %s\n", claim);
  exit(1);
}

static State face_at(State state, int facelet) { return state >> (2 * facelet) & 3; }
static State with_face(State state, int facelet, State face) {
  return state ^ (face_at(state, facelet) ^ face) << (2 * facelet);
}
static State swapped(State state, int a, int b) {
  return with_face(with_face(state, a, face_at(state, b)), b, face_at(state, a));
}

static State turned(State state, int move) {
  State next = state;
  for (int cycle = 0; cycle < 3; ++cycle) {
    const int* places = kTurns[(move - 1) % 4][cycle];
    for (int i = 0; i < 3; ++i)
      next = with_face(next, places[(i + (move <= kBackClockwise ? 1 : 2)) % 3],
                       face_at(state, places[i]));
  }
  return next;
}

static int is_new(State state) {
  size_t slot = (size_t)(state * 0x9e3779b97f4a7c15U >> 43);
  while (slots[slot] != 0 && slots[slot] != state) slot = (slot + 1) % kSlots;
  const int is_empty = slots[slot] == 0;
  slots[slot] = state;
  return is_empty;
}

static void list_states(void) {
  for (int facelet = 0; facelet < kEntries; ++facelet) {
    for (State face = 0; face < 4; ++face)
      states[0] |= (kSolvedFaces[facelet] == "LRBK"[face] ? face : 0) << (2 * facelet);
  }
  is_new(states[0]);
  size_t end = 1;
  for (size_t done = 0; done < end; ++done) {
    for (int move = kLeftClockwise; move <= kBackCounterClockwise && end <= kStates; ++move) {
      states[end] = turned(states[done], move);
      if (is_new(states[end])) distances[end++] = distances[done] + 1;
    }
  }
  require(end == kStates && distances[kStates - 1] == 11,
          "there are 933,120 states, up to 11 moves away");
}

/* `variety` picks the order of the entries, the colour scheme and the lone triangles. */
static void describe(State state, size_t variety, PieceState* entries) {
  for (size_t i = 0; i < kEntries; ++i) {
    const int facelet = (int)((i * (variety % 2 == 0 ? 5 : 11) + variety) % kEntries);
    const State face = facelet <= kBack ? variety : face_at(state, facelet);
    entries[i].piece = (PieceType)facelet;
    entries[i].color =
        (PieceColor)(kYellow + (face * (variety % 3 == 0 ? 3 : 1) + variety / 8) % 4);
  }
}

static long solve(State state, size_t variety, Move* moves, long room) {
  PieceState entries[kEntries];
  describe(state, variety, entries);
  return Tetraminx(entries, moves, room);
}

static void check_state(size_t index) {
  Move moves[kRoom];
  memset(moves, 0, sizeof moves);
  const long length = solve(states[index], index, moves, distances[index]);
  require(length == distances[index], "the solution is shortest");
  require(moves[length] == 0, "nothing is written past maxMoves");
  State state = states[index];
  for (long i = 0; i < length; ++i) state = turned(state, (int)moves[i]);
  require(state == states[0], "the solution solves");
}

static void* check_some(void* first) {
  for (size_t index = *(size_t*)first; index < kStates; index += 100) check_state(index);
  return NULL;
}

static void check_refusals(void) {
  Move moves[kRoom];
  memset(moves, 0, sizeof moves);
  const State hard = states[kStates - 1];
  require(solve(hard, 1, moves, 10) == 0 && solve(hard, 1, moves, -1) == 0,
          "too little room gives 0");
  require(solve(swapped(hard, kBR, kRB), 1, moves, kRoom) == 0, "one flipped edge gives 0");
  require(solve(swapped(swapped(hard, kBR, kRK), kRB, kKR), 1, moves, kRoom) == 0,
          "one swap gives 0");
  require(solve(swapped(hard, cRL, cKL), 1, moves, kRoom) == 0, "a mirrored corner gives 0");
  require(solve(with_face(hard, kBR, face_at(hard, kRB)), 1, moves, kRoom) == 0,
          "a wrong sticker gives 0");
  PieceState entries[kEntries];
  describe(hard, 0, entries);
  entries[1].color = (PieceColor)77;
  require(Tetraminx(entries, moves, kRoom) == 0, "an unknown colour gives 0");
  describe(hard, 0, entries);
  entries[1] = entries[2];
  require(Tetraminx(entries, moves, kRoom) == 0, "a repeated facelet gives 0");
  require(moves[0] == 0, "a refusal writes nothing");
}

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(void) {
  list_states();
  const double start = now();
  check_state(kStates - 1);
  const double first = now();
  for (size_t index = 0; index < kStates; ++index) check_state(index);
  const double last = now();
  check_refusals();
  pthread_t threads[4];
  size_t firsts[4] = {0, 1, 2, 3};
  for (int i = 0; i < 4; ++i)
    require(pthread_create(&threads[i], NULL, check_some, &firsts[i]) == 0, "a thread starts");
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  printf("{\"first_ms\": %.3f, \"later_us\": %.3f}\n", 1e3 * (first - start),
         1e6 * (last - first) / (double)kStates);
  return 0;
}
