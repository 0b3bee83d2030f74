// The ways in which a board comes in: a file, text, a link, or the one of before a reload.

import { solve } from "./answers.js";
import * as api from "./api.js";
import { adopt, described, neediest, WAITING } from "./boards.js";
import { cropOffer } from "./crop.js";
import { stem } from "./dom.js";
import { offerBoards } from "./picker.js";
import { state, update } from "./state.js";
import { keptLevel } from "./storage.js";
import { instead, inTurn, report } from "./turns.js";

const MAX_UPLOAD_BYTES = 30_000_000; // the server's cap, checked here to spare a slow upload

function begin(board, source, changes) {
  const [, , width, height] = board.view.box;
  const afresh = { tool: "dot", label: neediest(board), zoom: false, ...changes };
  adopt({ ...board, source: { ...source, aspect: width / height } }, afresh);
  scrollTo(0, 0); // on a phone, the last board's controls may have pushed it out of view
}

/** A screenshot that was read without doubt goes straight to the coach. */
function beginLevel(board, source) {
  const isSure = Boolean(board.picture) && !board.doubts.length && !board.problems.length;
  begin(board, source, { editing: !isSure });
  if (isSure) solve();
}

export function pickAmong(boards, fileName) {
  offerBoards(boards, (picked, number) =>
    instead(WAITING, async (signal) => {
      const board = await described(picked, signal);
      const warnings = [...picked.warnings, ...board.warnings];
      const name = `${stem(fileName)}-${number}`;
      beginLevel({ ...board, warnings }, { name, boards, fileName });
    }),
  );
}

/** Resolves once the board is open, or on offer among others. */
export async function upload(body, { name = "", crop }, signal) {
  const { boards, ...board } = await api.open(body, { name, crop }, signal);
  if (boards) pickAmong(boards, name);
  else beginLevel(board, { name });
}

/** Read here, so that a folder or a file that has moved is not taken for a silent server. */
async function contents(file) {
  if (file.size > MAX_UPLOAD_BYTES) {
    throw new Error(`${file.name}: it is over 30 MB. The command line takes larger files.`);
  }
  try {
    return new Blob([await file.arrayBuffer()], { type: file.type });
  } catch {
    throw new Error(`${file.name}: it cannot be read. If it is a folder, open one file from it.`);
  }
}

export function openFile(file, crop) {
  instead("Reading…", async (signal) => {
    const body = await contents(file);
    try {
      await upload(body, { name: file.name, crop }, signal);
    } catch (error) {
      if (error.status === "unreadable") {
        error.remedy = await cropOffer(body, (box) => openFile(file, box.join()));
      }
      throw error;
    }
  });
}

export const openText = (text) => instead(WAITING, (signal) => upload(text, {}, signal));

export const newBoard = () => openText(".....\n".repeat(5));

async function restore({ board: last, editing, wish }, resume, signal) {
  const board = await described(last, signal);
  const warnings = board.picture === last.picture ? last.warnings : board.warnings;
  const coaching = resume && !editing;
  begin({ ...board, warnings }, { name: last.name }, { editing: !coaching });
  if (coaching) solve({ ...wish, way: state.way });
}

/** Brings back the board of before a reload, and then follows a board link, if there is one. */
export async function start(link) {
  const last = keptLevel();
  if (last) await inTurn(WAITING, (signal) => restore(last, !link, signal));
  if (link) {
    await inTurn(WAITING, (signal) => upload(link, {}, signal));
    if (state.alert && !state.alert.remedy) report(`Bad link: ${state.alert.message}`);
  }
  update({ started: true });
}
