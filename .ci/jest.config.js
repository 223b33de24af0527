// Every project in one run, so that no core idles between them. `.ci/run` starts it beside a Postgres
// and a Redis. Tests run on the embedded database, and some run again on those servers.

import { fileURLToPath } from "node:url";
import base from "../jest.config.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** What Redis can change: how tickets travel, how rates are counted, and what a stop must close. */
const ON_REDIS = [
  "jobs/*",
  "api/{fair-share,monitoring,mounted,public,subscriptions,users}",
  "clients/*",
];

/** What real sessions can change: SQL, locks, notifications, and BullMQ's queue in Postgres. */
const ON_POSTGRES = [
  "jobs/*",
  "store/!(quota)",
  "webhooks/events",
  "api/{cached-pages,export,live,paging,visibility}",
];

const [template] = base.projects;
const again = (displayName, files) => ({
  ...template,
  displayName,
  testMatch: files.map((file) => `<rootDir>/test/${file}.test.ts`),
});

/** `unset` names the servers that the project's tests are not to see. */
const without = (unset, project) => ({
  ...project,
  rootDir: ROOT,
  globals: { UNSET: unset },
  setupFiles: ["<rootDir>/.ci/unset-servers.js"],
});

export default {
  ...base,
  rootDir: ROOT,
  // Tests of faults spend much of their time waiting for leases, so two cores can serve three.
  maxWorkers: 3,
  testTimeout: 2 * base.testTimeout,
  workerIdleMemoryLimit: "1GB",
  testSequencer: "<rootDir>/.ci/slowest-first.js",
  reporters: ["default", "<rootDir>/.ci/project-times.js"],
  projects: [
    ...base.projects.map((project) => without(["TEST_DATABASE_URL", "TEST_REDIS_URL"], project)),
    without(["TEST_REDIS_URL"], again("on-postgres", ON_POSTGRES)),
    without([], again("on-redis", ON_REDIS)),
  ],
};
