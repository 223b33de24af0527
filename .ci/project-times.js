/** Prints how long each project's files took in all. They run side by side, so the run is shorter. */
export default class ProjectTimes {
  onRunComplete(_, { testResults }) {
    const projects = {};
    for (const { displayName, perfStats } of testResults) {
      const project = (projects[displayName?.name] ??= { files: 0, seconds: 0 });
      project.files++;
      project.seconds += Math.round(perfStats.runtime / 1000);
    }
    console.table(projects);
  }
}
