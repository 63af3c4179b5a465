import type { Move, PuzzleData } from "./api";

/** The sticker whose home is place i now lies at place `state[i]`. */
export type State = readonly number[];

export interface Sticker {
  piece: number;
  face: string;
  name: string;
}

export class Puzzle {
  readonly stickers: Sticker[];
  readonly solved: State;
  private readonly byName: Map<string, Move>;

  constructor(readonly data: PuzzleData) {
    this.stickers = data.pieces.flatMap((name, piece) =>
      [...name].map((face, first) => ({
        piece,
        face,
        // Four letters must stay in an even order, which a rotation of them would not.
        name: [...name]
          .map((_, i) => name[name.length === 4 ? i ^ first : (i + first) % name.length])
          .join(""),
      })),
    );
    this.solved = this.stickers.map((_, place) => place);
    this.byName = new Map(data.moves.map((move) => [move.name, move]));
  }

  get name(): string {
    return this.data.name;
  }

  /** A tip's small letters stand for the same faces. */
  get faces(): string[] {
    return [...new Set(this.stickers.map((sticker) => sticker.face.toUpperCase()))];
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  move(name: string): Move {
    const move = this.byName.get(name);
    if (!move) throw new Error(`the ${this.name} has no move ${name}`);
    return move;
  }

  /** Only for notation as the engine prints it. */
  moves(text: string): Move[] {
    return text.split(" ").flatMap((name) => (name === "" ? [] : [this.move(name)]));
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
    return this.origins(state).map((sticker) => this.stickers[sticker].face.toUpperCase());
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
