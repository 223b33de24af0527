// The rules of the next searches, as queens/rule-sets.ts has them.

export const NO_DIAGONALS = 0;
export const STRAIGHT = 1;
export const WRAPPED = 2;

export let diagonals = STRAIGHT;
/** How far across a leap goes that lands one line on, and two lines on. 0 if there is none. */
export let nearLeap = 0;
export let farLeap = 0;

export function setRules(newDiagonals: i32, near: i32, far: i32): void {
  assert(newDiagonals != WRAPPED || (near | far) == 0);
  diagonals = newDiagonals;
  nearLeap = near;
  farLeap = far;
}

export function leapAt(distance: i32): i32 {
  return distance == 1 ? nearLeap : distance == 2 ? farLeap : 0;
}

/** The squares that a queen attacks in another row of a board of n. */
export function attacksAt(queen: i32, distance: i32, n: i32): i32 {
  let attacked = queen | toBothSides(queen, leapAt(distance));
  if (diagonals != NO_DIAGONALS) attacked |= toBothSides(queen, distance);
  if (diagonals == WRAPPED) attacked |= toBothSides(queen, n - distance);
  return attacked;
}

function toBothSides(queen: i32, distance: i32): i32 {
  return (queen << distance) | (queen >>> distance);
}
