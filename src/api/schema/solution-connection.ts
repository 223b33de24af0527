import { Field, ObjectType } from "type-graphql";
import { cursorOf, locatePage, type PageInfo, type PageRequest } from "../../paging/relay.js";
import { boardsOf } from "../../queens/board.js";
import type { BoardList } from "../../solutions/board-list.js";
import { BoardType } from "./board.js";
import { JobType } from "./job.js";
import { PageInfoType } from "./relay.js";
import { BigIntScalar } from "./scalars.js";

@ObjectType("SolutionEdge", { description: "A board, with its place in the list." })
export class SolutionEdge {
  @Field(() => String, {
    description: "Stays valid across restarts, servers and kinds of storage.",
  })
  cursor!: string;

  @Field(() => BigIntScalar, { description: "The board's position in the whole list, from 0." })
  index!: number;

  @Field(() => BoardType, { description: "The board." })
  node!: BoardType;
}

@ObjectType({ description: "A page of boards, ascending by their columns." })
export class SolutionConnection {
  @Field(() => [SolutionEdge], { description: "The boards, with their cursors and indexes." })
  get edges(): SolutionEdge[] {
    return this.nodes.map((node, position) => {
      const index = this.#from + position;
      return { cursor: cursorOf(this.#list.key, index), index, node };
    });
  }

  @Field(() => [BoardType], { description: "The boards alone." })
  readonly nodes: BoardType[];

  @Field(() => PageInfoType, {
    description:
      "While a job may still add boards, `hasNextPage` stays true, `last` counts back from the boards readable now, " +
      "and an empty page repeats `after` as its `endCursor`. After a cancelled or failed job's last board it is false.",
  })
  readonly pageInfo: PageInfo;

  @Field(() => BigIntScalar, {
    description: "The boards readable now: all of them once `isComplete` is true.",
  })
  get totalCount(): number {
    return this.#list.count;
  }

  @Field(() => Boolean, { description: "Whether every board of the problem is readable." })
  get isComplete(): boolean {
    return this.#list.isComplete;
  }

  @Field(() => JobType, {
    nullable: true,
    description:
      "The job that the boards come from. Null for a small problem that was solved on the spot.",
  })
  get job(): JobType | null {
    return this.#list.job && new JobType(this.#list.job);
  }

  readonly #list: BoardList;
  readonly #from: number;

  constructor(list: BoardList, from: number, nodes: BoardType[], pageInfo: PageInfo) {
    this.#list = list;
    this.#from = from;
    this.nodes = nodes;
    this.pageInfo = pageInfo;
  }
}

export async function readPage(list: BoardList, request: PageRequest): Promise<SolutionConnection> {
  const { from, to, pageInfo } = locatePage(list, request);
  const boards = boardsOf(await list.read(from, to), list.problem.n);
  const nodes = boards.map((board) => new BoardType(board));
  return new SolutionConnection(list, from, nodes, pageInfo);
}
