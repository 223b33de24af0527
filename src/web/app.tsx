import { useReactiveVar } from "@apollo/client/react";
import type { ReactNode } from "react";
import { useAddress } from "./address.js";
import { isServerDown } from "./client/apollo.js";
import { Queen } from "./board/queen.js";
import { CheckView } from "./check/check-view.js";
import { Link } from "./controls/link.js";
import { TokenForm } from "./controls/token-form.js";
import { JobsView } from "./jobs/jobs-view.js";
import { PlaceView } from "./play/place-view.js";
import { PuzzleView } from "./play/puzzle-view.js";
import { SolveView } from "./solve/solve-view.js";

const VIEWS = [
  { view: "solve", title: "Solve", View: SolveView },
  { view: "place", title: "Place", View: PlaceView },
  { view: "puzzle", title: "Puzzle", View: PuzzleView },
  { view: "check", title: "Check", View: CheckView },
  { view: "jobs", title: "Jobs", View: JobsView },
];

export function App(): ReactNode {
  const address = useAddress();
  const isDown = useReactiveVar(isServerDown);
  const current = VIEWS.find(({ view }) => view === address.view) ?? VIEWS[0];
  return (
    <>
      <header>
        <span className="brand">
          <Queen /> Queenside
        </span>
        <nav aria-label="Views">
          {VIEWS.map(({ view, title }) => (
            <Link key={view} to={{ view }} aria-current={view === current.view && "page"}>
              {title}
            </Link>
          ))}
        </nav>
        <TokenForm />
        {isDown && (
          <p className="notice" role="alert">
            The server cannot be reached. This page will carry on when it is back.
          </p>
        )}
      </header>
      <current.View />
    </>
  );
}
