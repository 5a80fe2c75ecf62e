// `npm start`: installs, builds and opens the example with the extension loaded.
import { reportFailures } from "./lib/commands.mjs";
import { buildAfresh, installDependencies } from "./lib/set-up.mjs";

await reportFailures(async () => {
  await installDependencies();
  await buildAfresh();
  const { openExample } = await import("./lib/open-example.mjs");
  await openExample();
});
