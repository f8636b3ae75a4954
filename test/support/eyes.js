// How different two colours look, to a usual eye and to colour-blind ones.

/** On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity. */
// prettier-ignore
export const EYES = {
  usual: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanope: [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
  deuteranope: [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
  tritanope: [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
};

/** From linear RGB to XYZ, each as a share of white's. */
// prettier-ignore
const TO_XYZ = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];

const times = (rows, vector) =>
  rows.map((row) => row.reduce((sum, each, at) => sum + each * vector[at], 0));

/** CIELAB. The first number is the lightness, from 0 to 100. */
export function labOf(hex, eye = EYES.usual) {
  const linear = [...Buffer.from(hex.slice(1), "hex")]
    .map((byte) => byte / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  const seen = times(eye, linear).map((part) => Math.min(1, Math.max(0, part)));
  const [x, y, z] = times(TO_XYZ, seen).map((part) =>
    part > 0.008856 ? Math.cbrt(part) : 7.787 * part + 16 / 116,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** To the eye that sees the least of it. About 2 is just noticeable. */
export function minDifference(a, b) {
  const differenceTo = (eye) => Math.hypot(...labOf(a, eye).map((x, at) => x - labOf(b, eye)[at]));
  return Math.min(...Object.values(EYES).map(differenceTo));
}
