import { ApolloProvider, useReactiveVar } from "@apollo/client/react";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { Queen } from "./board/pieces.js";
import { CheckView } from "./check/check-view.js";
import { client, token } from "./client/apollo.js";
import { keepFocusInPage, Link } from "./controls/buttons.js";
import { ConnectionBanner } from "./controls/notices.js";
import { TokenForm } from "./controls/token-form.js";
import { JobsView } from "./jobs/jobs-view.js";
import { LearnView } from "./learn/learn-view.js";
import { PlaceView } from "./play/place-view.js";
import { PuzzleView } from "./play/puzzle-view.js";
import { SolveView } from "./solve/solve-view.js";
import { lastAddresses, useAddress } from "./state/address.js";
import { UnusedParam } from "./state/params.js";

const VIEWS = [
  { view: "solve", title: "Solve", View: SolveView },
  { view: "learn", title: "Learn", View: LearnView },
  { view: "place", title: "Place", View: PlaceView },
  { view: "puzzle", title: "Puzzle", View: PuzzleView },
  { view: "check", title: "Check", View: CheckView },
  { view: "jobs", title: "Jobs", View: JobsView },
];

function App(): ReactNode {
  const { view: name = "solve" } = useAddress();
  const addresses = useReactiveVar(lastAddresses);
  const caller = useReactiveVar(token);
  const named = VIEWS.find(({ view }) => view === name);
  const current = named ?? VIEWS[0];
  return (
    <>
      <title>{`${current.title} · Queenside`}</title>
      <header>
        <span className="brand">
          <Queen /> Queenside
        </span>
        <nav aria-label="Views">
          {VIEWS.map(({ view, title }) => (
            <Link
              key={view}
              to={addresses[view] ?? { view }}
              aria-current={view === current.view && "page"}
            >
              {title}
            </Link>
          ))}
        </nav>
        <TokenForm />
      </header>
      {/* What the server told one caller is not shown to the next. A view's own state is stored. */}
      <current.View key={caller} />
      {!named && <UnusedParam name="view">There is no such view.</UnusedParam>}
      <ConnectionBanner />
    </>
  );
}

keepFocusInPage();
createRoot(document.getElementById("root")!).render(
  <ApolloProvider client={client}>
    <App />
  </ApolloProvider>,
);
