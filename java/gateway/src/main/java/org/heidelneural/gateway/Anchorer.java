package org.heidelneural.gateway;

import java.util.ArrayList;
import java.util.List;

/** Anchors the CIRs of each document in text order, so that each may refer to those before it. */
final class Anchorer {
  static final class Request {
    boolean corrected;
    boolean convertDurations;
    Document[] documents;
  }

  static final class Document {
    String domain;

    /** An ISO date, with or without a clock time; null if there is none. */
    String dct;

    Item[] items;
  }

  static final class Item {
    String cir;
    String type;

    /** PAST, PRESENTFUTURE, FUTURE or empty. */
    String tense;

    /** Whether later timexes may be anchored to this one. */
    boolean reference;

    /** Whether the text says AD or BC. */
    boolean eraNamed;
  }

  static final class Anchored {
    String value;

    /** The date that the value was counted from, if any. */
    String anchor;
  }

  private final StockAnchoring stock;

  Anchorer(StockAnchoring stock) {
    this.stock = stock;
  }

  static boolean isPoint(String type) {
    return type.equals("DATE") || type.equals("TIME");
  }

  List<List<Anchored>> anchor(Request request) {
    List<List<Anchored>> results = new ArrayList<>();
    for (Document document : request.documents) {
      results.add(anchor(request, document));
    }
    return results;
  }

  private List<Anchored> anchor(Request request, Document document) {
    Timeline timeline = new Timeline(stock, document.domain, document.dct, request.corrected);
    Corrections corrections = new Corrections(stock, timeline);
    List<Anchored> results = new ArrayList<>();
    List<Anchored> points = new ArrayList<>();
    List<Boolean> eraNamed = new ArrayList<>();
    boolean historic = false;
    for (Item item : document.items) {
      Anchored result = new Anchored();
      result.value = item.cir;
      results.add(result);
      if (isPoint(item.type)) {
        try {
          Cir cir = request.corrected ? Cir.respelled(item.cir) : new Cir(item.cir);
          result.anchor = timeline.anchorOf(cir);
          result.value =
              request.corrected
                  ? corrections.anchor(cir, item.tense)
                  : timeline.specify(cir, item.tense);
        } catch (RuntimeException e) {
          result.anchor = null; // A malformed CIR stays as it is, and costs no other timex.
        }
        if (item.reference) {
          timeline.mention(result.value);
        }
        points.add(result);
        eraNamed.add(item.eraNamed);
        historic |= item.cir.startsWith("BC");
      } else if (request.convertDurations) {
        result.value = stock.convertDuration(item.cir);
      }
    }
    if (historic && document.domain.equals("narrative")) {
      List<String> values = new ArrayList<>();
      points.forEach(point -> values.add(point.value));
      List<String> continued = stock.continueEra(values, eraNamed);
      for (int i = 0; i < points.size(); i++) {
        points.get(i).value = continued.get(i);
      }
    }
    for (Anchored point : points) {
      try {
        point.value = stock.calculate(point.value);
      } catch (RuntimeException e) {
        point.anchor = null; // The same for a function with bad arguments.
      }
    }
    return results;
  }
}
