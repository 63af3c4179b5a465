// An answer is on the page only while its question is the one that the page asks.

import { type Manner, dropRequest } from "./api";
import { box } from "./dom";

interface Job<Question, Reply> {
  /** From the controls and the cube, as they are now. */
  question(): Question;
  find(question: Question, manner: Manner): Promise<Reply>;
  show(reply: Reply, question: Question): void | Promise<void>;
}

const answers: { check(): void }[] = [];

/** After anything that may change a question. */
export function checkAnswers(): void {
  for (const answer of answers) answer.check();
}

export class Answer<Question, Reply> {
  private asked?: string;
  private answered?: string;

  /** `holder` is the id of the element that the job fills. */
  constructor(
    private readonly holder: string,
    private readonly job: Job<Question, Reply>,
  ) {
    box(holder).hidden = true;
    answers.push(this);
  }

  /** It comes back if its question does, as after Undo. */
  check(): void {
    const question = JSON.stringify(this.job.question());
    box(this.holder).hidden = question !== this.answered;
    if (question !== this.asked) dropRequest(this.holder);
  }

  /** With `keepsOld`, an answer to the same question stays until the new one is there. */
  async ask(keepsOld = false): Promise<void> {
    const question = this.job.question();
    const asked = JSON.stringify(question);
    this.asked = asked;
    if (!keepsOld) this.answered = undefined;
    this.check();
    const reply = await this.job.find(question, { purpose: this.holder });
    if (this.asked === asked) await this.take(question, reply);
  }

  async take(question: Question, reply: Reply): Promise<void> {
    const showing = this.job.show(reply, question);
    this.asked = this.answered = JSON.stringify(question);
    this.check();
    await showing;
  }
}
