/** A new event is in its organiser's time zone, unless they choose another. */

import { byId } from "../dom.js";

const field = byId("id_time_zone", HTMLInputElement);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const isKnown = [...(field.list?.options ?? [])].some((option) => option.value === timeZone);
if (isKnown && field.value === field.defaultValue) field.value = timeZone;
