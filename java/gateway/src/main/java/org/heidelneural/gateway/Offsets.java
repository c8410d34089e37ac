package org.heidelneural.gateway;

import java.util.Arrays;

/** Converts between Python's offsets, which count code points, and UIMA's, which count chars. */
final class Offsets {
  private final int[] chars;

  Offsets(String text) {
    chars = new int[text.codePointCount(0, text.length()) + 1];
    for (int i = 1; i < chars.length; i++) {
      chars[i] = text.offsetByCodePoints(chars[i - 1], 1);
    }
  }

  int toChars(int codePoints) {
    return chars[codePoints];
  }

  /** An offset inside a surrogate pair moves to the pair's end. */
  int toCodePoints(int offset) {
    int index = Arrays.binarySearch(chars, offset);
    return index < 0 ? -index - 1 : index;
  }
}
