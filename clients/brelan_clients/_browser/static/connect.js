// What runs first, so that the server is being greeted while the rest of the page arrives.

import { preferredLanguage, speak } from "./page/language.js";
import { connection } from "./server/connection.js";

await speak(preferredLanguage());
connection.open();
