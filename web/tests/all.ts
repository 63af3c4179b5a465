import "./simulator.test";
import "./drags.test";
import "./keeping.test";
import "./tutor.test";
import "./sheets.test";
import "./library.test";
import "./firefox.test";
