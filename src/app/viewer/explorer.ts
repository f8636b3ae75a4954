// Shows a film from any view, in a picture of the same size. It is a second film of the same run,
// with a camera that is moved between frames, so that a pan does not run the world again.
import { toWorldCell } from "../../cells/pattern.js";
import { added, type Box } from "../../core/geometry.js";
import { drawnPoint } from "../../plan/camera/drawn.js";
import { viewAround } from "../../plan/camera/views.js";
import type { FreeCamera } from "../../plan/model/camera.js";
import type { Plan } from "../../plan/model/plan.js";
import { layOutPage } from "../../render/page/index.js";
import type { FilmOptions } from "../../render/page/page.js";
import { createFilm } from "../../render/renderer.js";
import { toFilmOptions } from "../options/stage-options.js";
import { finishFilm, type PlannedFilm } from "../pipeline.js";
import { createFrameReader, type FrameReader } from "./frames.js";
import type { Frame, View } from "./types.js";

export class Explorer {
  /** The part of the picture that a view fills. */
  readonly box: Box;
  private readonly camera: FreeCamera = {
    kind: "free",
    views: [{ x: 0, y: 0, width: 1, height: 1 }],
    isExact: true,
    isInteractive: true,
  };
  private readonly plan: Plan;
  private readonly options: FilmOptions;
  private started: { noteNumbers: string; readFrame: FrameReader } | undefined;

  constructor(private readonly planned: PlannedFilm) {
    const { film, plans, settings } = planned;
    this.plan = { ...plans[0]!, camera: this.camera, dissolveFrames: undefined };
    // Objects' names are placed by going through the whole film, which is too slow for each view.
    const changes = { size: film.size, cell: undefined, names: false };
    this.options = toFilmOptions({ ...settings, ...changes }, false, planned.panels);
    this.box = layOutPage([this.plan], this.options).panels[0]!.cells;
  }

  async frameAt(index: number, { at: [r, c], width }: View): Promise<Frame> {
    const { plan, box } = this;
    const middle = added(toWorldCell(plan.pattern, { r, c }), { x: 0.5, y: 0.5 });
    const aspect = box.width / box.height;
    this.camera.views[0] = viewAround(drawnPoint(plan.pattern.rule, middle), width, aspect);

    // A film decides at its start which notes suit its view, so it starts again if others do.
    const noteNumbers = this.listNotesAtWidth(Math.max(1, Math.round(width))).join();
    if (this.started?.noteNumbers !== noteNumbers) {
      const film = await finishFilm(createFilm([plan], this.planned.panels, this.options));
      this.started = { noteNumbers, readFrame: createFrameReader(film, plan) };
    }
    return this.started.readFrame(index);
  }

  private listNotesAtWidth(width: number): number[] {
    return (this.plan.notes ?? [])
      .filter(({ widths }) => widths && width >= widths[0] && width <= widths[1])
      .map(({ number }) => number);
  }
}
