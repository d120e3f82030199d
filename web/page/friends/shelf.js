import { openRecords } from "../maker/database.js";

/** @type {ReturnType<typeof openRecords<{ id: string, name: string, png: ArrayBuffer }>>} */
export const shelf = openRecords("bunce", "friends");
