// Runs in the playground's page, in place of GraphiQL's own start.

/* global YogaGraphiQL, document, history, location */

const SOLVED_ID = /"solve": \{\s*"job": \{\s*"id": ("[\w-]+")/;
const WATCHED_ID = /(subscription Watch \{\s*jobProgress\(id: )"[^"]*"/;

/** Puts the id of a job that was just started into the tab that watches it. */
function passOnJobId({ tabs, activeTabIndex }) {
  const id = SOLVED_ID.exec(tabs[activeTabIndex].response ?? "")?.[1];
  if (id) for (const tab of tabs) tab.query &&= tab.query.replace(WATCHED_ID, `$1${id}`);
}

// GraphiQL animates a tab as it takes the focus, out from under the pointer, so a quick tap misses.
document.styleSheets[0].insertRule(".graphiql-tab { transform: none !important }");

globalThis.startPlayground = (root, options) => {
  const link = new URLSearchParams(location.hash.slice(1) || location.search);
  const linked = link.has("query") && {
    query: link.get("query"),
    variables: link.get("variables") ?? undefined,
  };
  // GraphiQL stores its tabs. A query left in the address would open again on each reload.
  const clearAddress = () => history.replaceState(null, "", location.pathname);
  clearAddress();
  YogaGraphiQL.renderYogaGraphiQL(root, {
    ...options,
    ...linked,
    defaultTabs: linked ? [linked, ...options.defaultTabs] : options.defaultTabs,
    onEditQuery: clearAddress,
    onTabChange: passOnJobId,
  });
};
