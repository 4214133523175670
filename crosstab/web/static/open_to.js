// The widget for who may win a prize, which stands for two keys.
import { drawControl, labelOf, scopeOf } from "./control.js";
import { choicesFor, facts } from "./facts.js";
import { pick } from "./picker.js";
import { changed, each, fold } from "./values.js";

// "Women only" goes by the file's column of sexes, or else by ticked names.
const forWomen = (keys) => ["w", "f"].includes(each(keys.where?.sex).map(fold).join());

export const openTo = {
  listen(select) {
    const scope = scopeOf(select);
    const limit = (sex, only) => {
      const where = changed(scope.table().where ?? {}, { sex });
      scope.set(say("change “{label}”", { label: labelOf(select) }), { where, only });
    };
    select.onchange = () => {
      if (!select.value) return limit(undefined, undefined);
      if (select.value === "women" && facts.hasSexes) return limit("w", undefined);
      const title =
        select.value === "women" ? say("The file does not say: tick the women") : say("Tick them");
      drawControl(select); // nothing changes until a name is ticked
      pick(title, choicesFor(select), each(scope.table().only), (names) => limit(undefined, names));
    };
  },
  draw(select) {
    const keys = scopeOf(select).table();
    if (forWomen(keys)) select.value = "women";
    else select.value = keys.only ? "ticked" : "";
  },
};
