// The loops of an export that touch every queen. Both read a block of boards from BOARDS.

export { BOARDS, OUTPUT } from "./layout";
export { CELL_BYTES, CELLS, writeText } from "./text";
export { packRow } from "./columns";
