// The rows behind the plots, as src/analysis/flight_report/packed_lines.cpp packs them.
/* exported LoggedLine, decimalText */

/** @typedef {[number, number]} Pair */
/** @typedef {{decimals: number, text: string}} PackedColumn */
/** @typedef {{clock: number, values: PackedColumn, ends: string, thinned: boolean}} PackedLine */

const DIGIT_VALUES = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((letter, value) => {
  DIGIT_VALUES[letter.charCodeAt(0)] = value;
});

/**
 * The numbers may pass 32 bits, so there are no bit operations here.
 * @param {string} text
 * @param {(number: number) => void} take
 */
function unpack(text, take) {
  let at = 0;
  const next = () => {
    for (let number = 0, weight = 1; ; weight *= 32) {
      const digit = DIGIT_VALUES[text.charCodeAt(at++)];
      number += (digit % 32) * weight;
      if (digit < 32) return number;
    }
  };
  for (let value = 0, slope = 0; at < text.length; ) {
    const bend = next();
    slope += bend % 2 === 0 ? bend / 2 : -(bend + 1) / 2;
    for (let count = bend === 0 ? next() + 1 : 1; count > 0; --count) take((value += slope));
  }
}

/** @type {Map<PackedColumn, Float64Array>} */
const unpackedColumns = new Map();

/**
 * @param {PackedColumn} column
 * @param {number} count
 */
function columnOf(column, count) {
  const known = unpackedColumns.get(column);
  if (known) return known;
  const numbers = new Float64Array(count);
  const scale = 10 ** column.decimals;
  let filled = 0;
  unpack(column.text, (number) => (numbers[filled++] = number / scale));
  unpackedColumns.set(column, numbers);
  return numbers;
}

/**
 * With no zeros at its end, and never "-0".
 * @param {number} value
 * @param {number} decimals
 */
function decimalText(value, decimals) {
  return String(Number(value.toFixed(Math.max(0, Math.min(decimals, 100)))));
}

class LoggedLine {
  /**
   * @param {PackedLine} packed
   * @param {PackedColumn[]} clocks
   */
  constructor(packed, clocks) {
    /** @type {number[]} Piece i is from point ends[i] up to ends[i + 1], and nothing joins it to the next. */
    this.ends = [];
    unpack(packed.ends, (end) => this.ends.push(end));
    const count = this.ends[this.ends.length - 1];
    this.times = columnOf(clocks[packed.clock], count);
    this.values = columnOf(packed.values, count);
    this.decimals = packed.values.decimals;
    this.isThinned = packed.thinned;
  }

  /**
   * The first point at or after the time.
   * @param {number} time
   */
  pointFrom(time) {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.times[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * -1 if the line has no points.
   * @param {number} time
   */
  nearest(time) {
    const after = Math.min(this.pointFrom(time), this.times.length - 1);
    return after > 0 && time - this.times[after - 1] < this.times[after] - time ? after - 1 : after;
  }

  /**
   * The nearest point, or -1 if the time is in a gap or beyond the line's ends.
   * @param {number} time
   */
  pointAt(time) {
    const point = this.nearest(time);
    if (point < 0 || Math.abs(this.times[point] - time) < 1e-6) return point;
    return this.ends.includes(this.pointFrom(time)) ? -1 : point;
  }

  /**
   * The pieces in a span of time, and a point beyond each end. They are thinned to the first, lowest, highest and last
   * point in each of `columns` equal stretches, which looks the same as the whole at a column to a pixel.
   * @param {Pair} span
   * @param {number} columns
   * @returns {Pair[][]}
   */
  piecesIn([from, to], columns) {
    const { times, values } = this;
    const [first, last] = [this.pointFrom(from) - 1, this.pointFrom(to)];
    const width = (to - from) / columns;
    const pieces = [];
    for (let i = 0; i + 1 < this.ends.length; ++i) {
      const end = Math.min(this.ends[i + 1], last + 1);
      /** @type {Pair[]} */
      const piece = [];
      for (let point = Math.max(this.ends[i], first); point < end; ) {
        const start = point;
        const until = times[start] < from ? from : from + (Math.floor((times[start] - from) / width) + 1) * width;
        let [lowest, highest] = [start, start];
        for (++point; point < end && times[point] < until; ++point) {
          if (values[point] < values[lowest]) lowest = point;
          if (values[point] > values[highest]) highest = point;
        }
        const kept = new Set([start, Math.min(lowest, highest), Math.max(lowest, highest), point - 1]);
        for (const each of kept) piece.push([times[each], values[each]]);
      }
      if (piece.length > 0 && piece[0][0] <= to && piece[piece.length - 1][0] >= from) pieces.push(piece);
    }
    return pieces;
  }
}
