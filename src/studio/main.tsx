// The studio's page. It has no planning or drawing of its own: it edits a film's options, and shows
// the pictures that the library makes of them.
//
//   this folder      the frame around the rest: the header, the command and the chooser
//   stage/           the picture, with the tools that work on it
//   timeline/        playing, and the shots and notes in time
//   panel/           a control for each option, and for each part of a shot or a note
//   widgets/         buttons, fields and icons
//   state/           the signals that those show, and the actions that change them
//   project/         a project, and the pure functions that edit it
//   worker/          the library, on another thread
import { effect } from "@preact/signals";
import { render } from "preact";
import { Chooser } from "./chooser.js";
import { CommandBar } from "./command-bar.js";
import { Header } from "./header.js";
import { listenToPage } from "./input.js";
import { Panel } from "./panel/panel.js";
import { Stage } from "./stage/stage.js";
import { startTrials } from "./state/download.js";
import { followProject } from "./state/edits.js";
import { loadHistory, project } from "./state/history.js";
import { film, startPreview } from "./state/preview.js";
import { Timeline } from "./timeline/timeline.js";

function Studio() {
  if (project.value.pattern === undefined) return <Chooser />;
  return (
    <div class="studio">
      <Header />
      <Stage />
      <Timeline />
      <Panel />
      <CommandBar />
      <Chooser />
    </div>
  );
}

async function main(): Promise<void> {
  await loadHistory();
  followProject();
  startPreview();
  startTrials();
  listenToPage();
  effect(() => {
    document.title = film.value ? `${film.value.name} · life studio` : "life studio";
  });
  render(<Studio />, document.body.appendChild(document.createElement("main")));
}

void main();
