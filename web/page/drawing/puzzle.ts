import type { Move, PuzzleData } from "../common/replies";

/** The sticker whose home is place i now lies at place `state[i]`. */
export type State = readonly number[];

export interface Sticker {
  piece: number;
  face: string;
  name: string;
}

/** For a puzzle whose pieces are named by a letter for each face. A tip's are small. */
function stickersOf(pieces: string[]): Sticker[] {
  return pieces.flatMap((name, piece) =>
    [...name].map((face, first) => ({
      piece,
      face: face.toUpperCase(),
      // Four letters must stay in an even order, which a rotation of them would not.
      name: [...name]
        .map((_, i) => name[name.length === 4 ? i ^ first : (i + first) % name.length])
        .join(""),
    })),
  );
}

/** A change of side, or a fresh start: to the eye a leap, and to the engine these moves. */
export interface Jump extends Move {
  parts: Move[];
}

export const isJump = (move: Move): move is Jump => "parts" in move;

export const isRotation = (move: Move): boolean => move.lengths[2] === 0;

/** Whether it is one step of its layer, either way. */
export const isLeastTurn = (move: Move): boolean =>
  !isRotation(move) && move.lengths[0] === move.lengths[1];

export class Puzzle {
  readonly stickers: Sticker[];
  readonly faces: string[];
  readonly solved: State;
  private readonly byName: Map<string, Move>;

  constructor(readonly data: PuzzleData) {
    this.stickers = data.stickers ?? stickersOf(data.pieces);
    this.faces = [...new Set(this.stickers.map((sticker) => sticker.face))];
    this.solved = this.stickers.map((_, place) => place);
    const asWritten = data.moves.map((move) => ({ ...move, name: move.written }));
    this.byName = new Map([...asWritten, ...data.moves].map((move) => [move.name, move]));
  }

  get name(): string {
    return this.data.name;
  }

  get isFourDimensional(): boolean {
    return !this.data.stickers && this.data.pieces[0].length === 4;
  }

  /** Whether it can be painted, and its colours have the usual names. */
  get isCube(): boolean {
    return this.faces.length === 6 && this.data.facelets.length > 0;
  }

  /** The place of the middle of a face, if there is one. */
  centreOf(face: string): number | undefined {
    return this.solved.find((place) => this.stickers[place].name === face);
  }

  /** The places of a piece's stickers, clockwise. */
  placesOf(piece: number): number[] {
    return this.solved.filter((place) => this.stickers[place].piece === piece);
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  move(name: string): Move {
    const move = this.byName.get(name);
    if (!move) throw new Error(`the ${this.name} has no move ${name}`);
    return move;
  }

  /** From the names that the engine has printed. Whatever a user types goes to the engine first. */
  moves(text: string): Move[] {
    return text.split(" ").flatMap((name) => (name === "" ? [] : [this.move(name)]));
  }

  undoing(moves: readonly Move[]): Move[] {
    return moves.map((move) => this.move(move.inverse)).reverse();
  }

  after(state: State, moves: readonly Move[]): State {
    return moves.reduce((before, move) => before.map((place) => move.permutation[place]), state);
  }

  /** For each place, the sticker that lies there. */
  origins(state: State): number[] {
    const origins = [...state];
    state.forEach((place, sticker) => (origins[place] = sticker));
    return origins;
  }

  /** For each place, the face whose colour shows there. */
  colours(state: State): string[] {
    return this.origins(state).map((sticker) => this.stickers[sticker].face);
  }

  looksSolved(state: State): boolean {
    const home = this.colours(this.solved);
    return (
      new Set(this.colours(state).map((colour, place) => colour + home[place])).size ===
      this.faces.length
    );
  }
}

export const spell = (moves: readonly Move[]): string => moves.map((move) => move.name).join(" ");
