import { Field, ID, InterfaceType } from "type-graphql";

@InterfaceType("Node", { description: "Something that `node` can fetch again by its id." })
export abstract class NodeType {
  @Field(() => ID, { description: "Unique among all nodes." })
  id!: string;
}
