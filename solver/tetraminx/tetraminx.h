// The installed C interface of the Tetraminx solver: see docs/tetraminx.md.
/* An optimal Tetraminx solver for C and C++, with the interface of MacTech's challenge of June
   1999. Link with -ltwistbook_tetraminx. */
#ifndef TWISTBOOK_TETRAMINX_H
#define TWISTBOOK_TETRAMINX_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { kYellow = 1, kBlue, kRed, kGreen } PieceColor;

/* A move is named for the face that stays still, and turns the corner opposite it. With the bottom
   face down and the back face towards you, Bottom, Left, Right and Back are the usual U, L, R and
   B. */
typedef enum {
  kLeftClockwise = 1,
  kRightClockwise,
  kBottomClockwise,
  kBackClockwise,
  kLeftCounterClockwise,
  kRightCounterClockwise,
  kBottomCounterClockwise,
  kBackCounterClockwise
} Move;

/* The four lone triangles, whose colours are ignored; then kXY, on face X at its edge with Y; then
   cXY, on face X at the corner opposite Y. L is left, R right, B bottom and K back. */
/* clang-format off */
typedef enum {
  kLeft, kRight, kBottom, kBack,
  kBR, kRK, kKB, kLB, kBK, kKL, kKR, kRL, kLK, kLR, kRB, kBL,
  cRL, cKL, cBL, cLR, cBR, cKR, cRB, cLB, cKB, cLK, cRK, cBK
} PieceType;
/* clang-format on */

typedef struct {
  PieceType piece;
  PieceColor color;
} PieceState;

/* Writes a shortest solution to `moves` and returns its length. Returns 0, and writes nothing, if
   the state is solved or impossible, or needs more than `maxMoves`; 11 are always enough. The
   entries may come in any order, and the faces may have any colours. Safe to call from many
   threads. */
long Tetraminx(PieceState state[28], Move moves[],
               long maxMoves); /* NOLINT(modernize-avoid-c-arrays) */

#ifdef __cplusplus
}
#endif

#endif
