// A frontier holds the partial boards of one level, as an array of lanes for each field. Rules
// use only the fields that they need.

/** A board's number within its level must fit in a lane. */
export const MAX_WIDTH = 1 << 16;

// One pass may overfill a frontier by its own width. The odd size leaves room for whole vectors at
// the end, and keeps the fields out of each other's cache sets.
const FIELD_BYTES = 2 * MAX_WIDTH * sizeof<u32>() + 400;

export const FREE_ROWS = 0 * FIELD_BYTES;
export const RISING_ATTACKS = 1 * FIELD_BYTES;
export const FALLING_ATTACKS = 2 * FIELD_BYTES;
/** The safe rows of this level's column that the board has yet to try. */
export const UNTRIED = 3 * FIELD_BYTES;
/** A child's parent; once the child is on the trail, its own number. */
export const NUMBER = 4 * FIELD_BYTES;
/** Wrapped diagonals once they have crossed an edge, as they will stand in the last column. */
export const RISING_WRAPPED = 5 * FIELD_BYTES;
export const FALLING_WRAPPED = 6 * FIELD_BYTES;
/** The queen of the level before, whose leaps may reach past this level's column. */
export const LAST_QUEEN = 7 * FIELD_BYTES;

export const FRONTIER_BYTES = 8 * FIELD_BYTES;
