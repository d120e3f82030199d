// npm start
import { buildPage } from "./build.js";
import { serveProject } from "./serve.js";

buildPage();
await serveProject();
