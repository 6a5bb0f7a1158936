import "@lichess-org/chessground/assets/chessground.base.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/pieces.css";
import "./styles/moves.css";
import "./styles/panels.css";
import "./styles/force.css";
import "./styles/eval.css";
import "./styles/tables.css";
import "./styles/study.css";
import "./styles/values.css";

import { options, render } from "preact";

import { App } from "./chrome/App";
import { listen } from "./chrome/input";
import { followAddress } from "./state/address";
import { tidyShelves } from "./state/shelves";
import { followPosition, withView } from "./state/view";

await followAddress();
followPosition();
listen();
options.debounceRendering = withView;
document.body.replaceChildren();
render(<App />, document.body);
// A browser without storage has nothing to tidy.
tidyShelves().catch(() => undefined);
