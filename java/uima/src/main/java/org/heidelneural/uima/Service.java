package org.heidelneural.uima;

import java.io.IOException;

/** The Python side, as one annotator sees it. */
interface Service {
  /** Posts the request, or gets the path if there is none. */
  <T> T call(String path, Object request, Class<T> replyType, int seconds) throws Failure;

  /** Says that this annotator is done with the service. */
  default void release() {}

  /** Gives a service that someone else starts and stops. */
  static Service at(Endpoint endpoint) {
    return new Service() {
      @Override
      public <T> T call(String path, Object request, Class<T> replyType, int seconds)
          throws Failure {
        try {
          return endpoint.call(path, request, replyType, seconds);
        } catch (IOException e) {
          throw new Failure(
              endpoint + " gave no answer (" + e + "). Start heidelneural serve, or check Url.", e);
        }
      }
    };
  }
}
