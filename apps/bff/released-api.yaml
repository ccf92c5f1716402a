# Written by `npm run snapshot -w apps/bff`, which refuses a change that would break a client.
problem:
  content:
    application/problem+json:
      schema:
        type: object
        properties:
          type: {type: string}
          title: {type: string}
          status: {type: integer}
          code: {type: string, enum: [invalid, unauthenticated, wrong-credentials, forbidden, foreign-origin, not-found, method-not-allowed, incoming-off, has-output, paused, replay-running, needs-acknowledgement, confirm-count, cause-empty, changed-meanwhile, over-retention, mixed-group, queue-gone, origin-unknown, not-waiting, job-ended, already-imported, already-set-up, last-administrator, no-password, managed-by-provider, other-person, no-replay-log, outgoing-off, partitioned, not-in-log, cannot-displace, no-replay, not-empty, topic-endpoint, no-output, disconnected, already-exists, too-large, queue-full, too-many-attempts, internal, unavailable, spool-full, overflow-full, disk-full]}
          detail: {type: string}
          errors:
            type: array
            items:
              type: object
              properties:
                field: {type: string}
                detail: {type: string}
              required: [field, detail]
              additionalProperties: false
        required: [type, title, status, code, detail]
        additionalProperties: false
securitySchemes: {token: {type: http, scheme: bearer}, signIn: {type: apiKey, in: cookie, name: respool_session}}
GET /api/v1/workspaces/{workspace}/queues:
  operationId: listQueues
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: q, in: query, required: false, schema: {type: string, maxLength: 200}}
    - {name: type, in: query, required: false, schema: {type: string, enum: [queue, topic-endpoint]}}
    - {name: replayed, in: query, required: false, schema: {type: string, enum: ["true"]}}
    - {name: sort, in: query, required: false, schema: {default: name, type: string, enum: [name, waiting, oldest, consumers, failed, bytes, replay]}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
    - {name: order, in: query, required: false, schema: {default: asc, type: string, enum: [asc, desc]}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                    access: {default: shared, type: string, enum: [shared, exclusive]}
                    partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                    subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                    inOrder: {default: false, type: boolean}
                    incoming: {default: true, type: boolean}
                    outgoing: {default: true, type: boolean}
                    maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                    whenFull: {default: reject, type: string, enum: [reject, overflow]}
                    maxAttempts: {default: 5, type: integer, minimum: 1}
                    retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                    maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                    ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                    consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                    expiry:
                      type: object
                      properties:
                        defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                      required: [defaultTtlMs, ttlCeilingMs]
                      additionalProperties: false
                    onExpiry: {default: fail, type: string, enum: [fail, drop]}
                    freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                    groupFailures: {default: true, type: boolean}
                    failureRetention:
                      type: object
                      properties:
                        days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                        maxMessages: {default: 10000, type: integer, minimum: 1}
                      required: [days, maxMessages]
                      additionalProperties: false
                    subscriptions: {type: array, items: {type: string}}
                    output:
                      anyOf:
                        - oneOf:
                            - type: object
                              properties:
                                type: {type: string, const: http}
                                url: {type: string, maxLength: 4096}
                                timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                downAfter: {default: 20, type: integer, minimum: 1}
                                giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                name: {type: string}
                                down:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        nextProbeAt: {type: string, format: date-time}
                                        givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, nextProbeAt, givesUpAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                slowed:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        perSecond: {type: number}
                                        resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, perSecond, resumesAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                headerNames: {type: array, items: {type: string}}
                                hasSecret: {type: boolean}
                              required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                              additionalProperties: false
                            - type: object
                              properties:
                                type: {type: string, const: postgres}
                                url: {type: string, maxLength: 4096}
                                schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                table: {type: string, minLength: 1}
                                columns:
                                  minItems: 1
                                  maxItems: 200
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      name: {type: string, minLength: 1}
                                      from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                      source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                      unique: {default: false, type: boolean}
                                    required: [name, from, source, unique]
                                    additionalProperties: false
                                timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                downAfter: {default: 20, type: integer, minimum: 1}
                                giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                name: {type: string}
                                down:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        nextProbeAt: {type: string, format: date-time}
                                        givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, nextProbeAt, givesUpAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                slowed:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        perSecond: {type: number}
                                        resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, perSecond, resumesAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                hasPassword: {type: boolean}
                              required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                              additionalProperties: false
                            - type: object
                              properties:
                                type: {type: string, const: mqtt}
                                url: {type: string, maxLength: 4096}
                                version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                qos: {default: 1, type: number, enum: [0, 1, 2]}
                                topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                downAfter: {default: 20, type: integer, minimum: 1}
                                giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                name: {type: string}
                                down:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        nextProbeAt: {type: string, format: date-time}
                                        givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, nextProbeAt, givesUpAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                slowed:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        perSecond: {type: number}
                                        resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, perSecond, resumesAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                hasPassword: {type: boolean}
                              required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                              additionalProperties: false
                            - type: object
                              properties:
                                type: {type: string, const: source}
                                source: {type: string, minLength: 1}
                                queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                downAfter: {default: 20, type: integer, minimum: 1}
                                giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                name: {type: string}
                                down:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        nextProbeAt: {type: string, format: date-time}
                                        givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, nextProbeAt, givesUpAt]
                                      additionalProperties: false
                                    - {type: "null"}
                                slowed:
                                  anyOf:
                                    - type: object
                                      properties:
                                        since: {type: string, format: date-time}
                                        error: {type: string}
                                        perSecond: {type: number}
                                        resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                      required: [since, error, perSecond, resumesAt]
                                      additionalProperties: false
                                    - {type: "null"}
                              required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                              additionalProperties: false
                        - {type: "null"}
                    stats:
                      type: object
                      properties:
                        waiting: {type: integer, minimum: 0}
                        inFlight: {type: integer, minimum: 0}
                        failed: {type: integer, minimum: 0}
                        failedInOverflow: {type: integer, minimum: 0}
                        overflow: {type: integer, minimum: 0}
                        hidden: {type: integer, minimum: 0}
                        bytes: {type: integer, minimum: 0}
                        consumers: {type: integer, minimum: 0}
                        oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                        stuck:
                          type: array
                          items:
                            type: object
                            properties:
                              name: {type: string}
                              held: {type: integer, minimum: 0}
                              since: {type: string, format: date-time}
                            required: [name, held, since]
                            additionalProperties: false
                        crashingSince: {type: string, format: date-time}
                      required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                      additionalProperties: false
                    totals:
                      type: object
                      properties:
                        entered: {type: integer, minimum: 0}
                        delivered: {type: integer, minimum: 0}
                        expired: {type: integer, minimum: 0}
                        dropped: {type: integer, minimum: 0}
                        passedBy: {type: integer, minimum: 0}
                      required: [entered, delivered, expired, dropped, passedBy]
                      additionalProperties: false
                    replay:
                      type: object
                      properties:
                        state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                        reason: {type: [string, "null"]}
                        job:
                          type: object
                          properties:
                            id: {type: string, minLength: 1, maxLength: 400}
                            type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                            state: {type: string, enum: [running, done, stopped, cancelled]}
                            reason: {type: [string, "null"]}
                            queue: {type: [string, "null"]}
                            causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                            total: {type: integer, minimum: 0}
                            moved: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            failedAgain: {type: integer, minimum: 0}
                            takenBack: {type: integer, minimum: 0}
                            skipped: {type: integer, minimum: 0}
                            skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                            waitingFor:
                              type: object
                              properties:
                                what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                queue: {type: [string, "null"]}
                              required: [what, queue]
                              additionalProperties: false
                            toSource:
                              type: object
                              properties:
                                sent: {type: integer, minimum: 0}
                                watching: {type: integer, minimum: 0}
                                unsent: {type: integer, minimum: 0}
                                cameBackLate: {type: integer, minimum: 0}
                              required: [sent, watching, unsent, cameBackLate]
                              additionalProperties: false
                            notSent: {type: string}
                            newKeys: {type: boolean, const: true}
                            actor: {type: string}
                            startedAt: {type: string, format: date-time}
                            endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                          required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                          additionalProperties: false
                      required: [state, reason]
                      additionalProperties: false
                    through: {type: string, minLength: 1, maxLength: 400}
                  required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/queues/{name}:
  operationId: putQueue
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: If-None-Match, in: header, required: false, schema: {type: string, const: "*"}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            type: {default: queue, type: string, enum: [queue, topic-endpoint]}
            access: {default: shared, type: string, enum: [shared, exclusive]}
            partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
            subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
            inOrder: {default: false, type: boolean}
            incoming: {default: true, type: boolean}
            outgoing: {default: true, type: boolean}
            maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
            maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
            whenFull: {default: reject, type: string, enum: [reject, overflow]}
            maxAttempts: {default: 5, type: integer, minimum: 1}
            retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
            maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
            ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
            consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
            expiry:
              default: {}
              type: object
              properties:
                defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              additionalProperties: false
            onExpiry: {default: fail, type: string, enum: [fail, drop]}
            freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
            groupFailures: {default: true, type: boolean}
            failureRetention:
              default: {}
              type: object
              properties:
                days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                maxMessages: {default: 10000, type: integer, minimum: 1}
              additionalProperties: false
            subscriptions: {default: [], maxItems: 10000, type: array, items: {type: string, minLength: 1}}
            output:
              default: null
              anyOf:
                - oneOf:
                    - type: object
                      properties:
                        type: {type: string, const: http}
                        url: {type: string, maxLength: 4096}
                        timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                        concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                        perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                        downAfter: {default: 20, type: integer, minimum: 1}
                        giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                        name: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        down: {}
                        slowed: {}
                        headers: {anyOf: [{type: object, propertyNames: {type: string, pattern: "^[!#$%&'*+.^_`|~0-9A-Za-z-]{1,200}$"}, additionalProperties: {type: string, maxLength: 8192, pattern: "^[\\t\\x20-\\x7e]*$"}}, {type: "null"}]}
                        secret: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        headerNames: {}
                        hasSecret: {}
                      required: [type, url]
                      additionalProperties: false
                    - type: object
                      properties:
                        type: {type: string, const: postgres}
                        url: {type: string, maxLength: 4096}
                        schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        table: {type: string, minLength: 1}
                        columns:
                          minItems: 1
                          maxItems: 200
                          type: array
                          items:
                            type: object
                            properties:
                              name: {type: string, minLength: 1}
                              from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                              source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                              unique: {default: false, type: boolean}
                            required: [name]
                            additionalProperties: false
                        timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                        concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                        perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                        downAfter: {default: 20, type: integer, minimum: 1}
                        giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                        name: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        down: {}
                        slowed: {}
                        password: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        hasPassword: {}
                      required: [type, url, table, columns]
                      additionalProperties: false
                    - type: object
                      properties:
                        type: {type: string, const: mqtt}
                        url: {type: string, maxLength: 4096}
                        version: {default: "5", type: string, enum: ["5", 3.1.1]}
                        username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        qos: {default: 1, type: number, enum: [0, 1, 2]}
                        topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                        concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                        perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                        downAfter: {default: 20, type: integer, minimum: 1}
                        giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                        name: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        down: {}
                        slowed: {}
                        password: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        hasPassword: {}
                      required: [type, url]
                      additionalProperties: false
                    - type: object
                      properties:
                        type: {type: string, const: source}
                        source: {type: string, minLength: 1}
                        queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                        concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                        perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                        downAfter: {default: 20, type: integer, minimum: 1}
                        giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                        name: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                        down: {}
                        slowed: {}
                      required: [type, source]
                      additionalProperties: false
                - {type: "null"}
            name: {}
            stats: {}
            totals: {}
            replay: {}
            through: {}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {default: queue, type: string, enum: [queue, topic-endpoint]}
              access: {default: shared, type: string, enum: [shared, exclusive]}
              partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
              subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
              inOrder: {default: false, type: boolean}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              whenFull: {default: reject, type: string, enum: [reject, overflow]}
              maxAttempts: {default: 5, type: integer, minimum: 1}
              retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
              maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
              ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
              consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              onExpiry: {default: fail, type: string, enum: [fail, drop]}
              freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              groupFailures: {default: true, type: boolean}
              failureRetention:
                type: object
                properties:
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                  maxMessages: {default: 10000, type: integer, minimum: 1}
                required: [days, maxMessages]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              output:
                anyOf:
                  - oneOf:
                      - type: object
                        properties:
                          type: {type: string, const: http}
                          url: {type: string, maxLength: 4096}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          headerNames: {type: array, items: {type: string}}
                          hasSecret: {type: boolean}
                        required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: postgres}
                          url: {type: string, maxLength: 4096}
                          schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          table: {type: string, minLength: 1}
                          columns:
                            minItems: 1
                            maxItems: 200
                            type: array
                            items:
                              type: object
                              properties:
                                name: {type: string, minLength: 1}
                                from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                unique: {default: false, type: boolean}
                              required: [name, from, source, unique]
                              additionalProperties: false
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: mqtt}
                          url: {type: string, maxLength: 4096}
                          version: {default: "5", type: string, enum: ["5", 3.1.1]}
                          username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          qos: {default: 1, type: number, enum: [0, 1, 2]}
                          topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: source}
                          source: {type: string, minLength: 1}
                          queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                        required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                        additionalProperties: false
                  - {type: "null"}
              stats:
                type: object
                properties:
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  hidden: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  consumers: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  stuck:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        held: {type: integer, minimum: 0}
                        since: {type: string, format: date-time}
                      required: [name, held, since]
                      additionalProperties: false
                  crashingSince: {type: string, format: date-time}
                required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  entered: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  dropped: {type: integer, minimum: 0}
                  passedBy: {type: integer, minimum: 0}
                required: [entered, delivered, expired, dropped, passedBy]
                additionalProperties: false
              replay:
                type: object
                properties:
                  state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                  reason: {type: [string, "null"]}
                  job:
                    type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                required: [state, reason]
                additionalProperties: false
              through: {type: string, minLength: 1, maxLength: 400}
            required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
            additionalProperties: false
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {default: queue, type: string, enum: [queue, topic-endpoint]}
              access: {default: shared, type: string, enum: [shared, exclusive]}
              partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
              subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
              inOrder: {default: false, type: boolean}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              whenFull: {default: reject, type: string, enum: [reject, overflow]}
              maxAttempts: {default: 5, type: integer, minimum: 1}
              retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
              maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
              ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
              consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              onExpiry: {default: fail, type: string, enum: [fail, drop]}
              freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              groupFailures: {default: true, type: boolean}
              failureRetention:
                type: object
                properties:
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                  maxMessages: {default: 10000, type: integer, minimum: 1}
                required: [days, maxMessages]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              output:
                anyOf:
                  - oneOf:
                      - type: object
                        properties:
                          type: {type: string, const: http}
                          url: {type: string, maxLength: 4096}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          headerNames: {type: array, items: {type: string}}
                          hasSecret: {type: boolean}
                        required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: postgres}
                          url: {type: string, maxLength: 4096}
                          schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          table: {type: string, minLength: 1}
                          columns:
                            minItems: 1
                            maxItems: 200
                            type: array
                            items:
                              type: object
                              properties:
                                name: {type: string, minLength: 1}
                                from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                unique: {default: false, type: boolean}
                              required: [name, from, source, unique]
                              additionalProperties: false
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: mqtt}
                          url: {type: string, maxLength: 4096}
                          version: {default: "5", type: string, enum: ["5", 3.1.1]}
                          username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          qos: {default: 1, type: number, enum: [0, 1, 2]}
                          topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: source}
                          source: {type: string, minLength: 1}
                          queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                        required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                        additionalProperties: false
                  - {type: "null"}
              stats:
                type: object
                properties:
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  hidden: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  consumers: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  stuck:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        held: {type: integer, minimum: 0}
                        since: {type: string, format: date-time}
                      required: [name, held, since]
                      additionalProperties: false
                  crashingSince: {type: string, format: date-time}
                required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  entered: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  dropped: {type: integer, minimum: 0}
                  passedBy: {type: integer, minimum: 0}
                required: [entered, delivered, expired, dropped, passedBy]
                additionalProperties: false
              replay:
                type: object
                properties:
                  state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                  reason: {type: [string, "null"]}
                  job:
                    type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                required: [state, reason]
                additionalProperties: false
              through: {type: string, minLength: 1, maxLength: 400}
            required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/queues/{name}:
  operationId: getQueue
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {default: queue, type: string, enum: [queue, topic-endpoint]}
              access: {default: shared, type: string, enum: [shared, exclusive]}
              partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
              subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
              inOrder: {default: false, type: boolean}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              whenFull: {default: reject, type: string, enum: [reject, overflow]}
              maxAttempts: {default: 5, type: integer, minimum: 1}
              retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
              maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
              ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
              consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              onExpiry: {default: fail, type: string, enum: [fail, drop]}
              freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              groupFailures: {default: true, type: boolean}
              failureRetention:
                type: object
                properties:
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                  maxMessages: {default: 10000, type: integer, minimum: 1}
                required: [days, maxMessages]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              output:
                anyOf:
                  - oneOf:
                      - type: object
                        properties:
                          type: {type: string, const: http}
                          url: {type: string, maxLength: 4096}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          headerNames: {type: array, items: {type: string}}
                          hasSecret: {type: boolean}
                        required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: postgres}
                          url: {type: string, maxLength: 4096}
                          schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          table: {type: string, minLength: 1}
                          columns:
                            minItems: 1
                            maxItems: 200
                            type: array
                            items:
                              type: object
                              properties:
                                name: {type: string, minLength: 1}
                                from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                unique: {default: false, type: boolean}
                              required: [name, from, source, unique]
                              additionalProperties: false
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: mqtt}
                          url: {type: string, maxLength: 4096}
                          version: {default: "5", type: string, enum: ["5", 3.1.1]}
                          username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          qos: {default: 1, type: number, enum: [0, 1, 2]}
                          topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: source}
                          source: {type: string, minLength: 1}
                          queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                        required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                        additionalProperties: false
                  - {type: "null"}
              stats:
                type: object
                properties:
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  hidden: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  consumers: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  stuck:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        held: {type: integer, minimum: 0}
                        since: {type: string, format: date-time}
                      required: [name, held, since]
                      additionalProperties: false
                  crashingSince: {type: string, format: date-time}
                required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  entered: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  dropped: {type: integer, minimum: 0}
                  passedBy: {type: integer, minimum: 0}
                required: [entered, delivered, expired, dropped, passedBy]
                additionalProperties: false
              replay:
                type: object
                properties:
                  state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                  reason: {type: [string, "null"]}
                  job:
                    type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                required: [state, reason]
                additionalProperties: false
              through: {type: string, minLength: 1, maxLength: 400}
            required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PATCH /api/v1/workspaces/{workspace}/queues/{name}:
  operationId: patchQueue
  x-access: {route: config:write, outgoing: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/merge-patch+json:
        schema:
          type: object
          properties:
            type: {anyOf: [{type: string, enum: [queue, topic-endpoint]}, {type: "null"}]}
            access: {anyOf: [{type: string, enum: [shared, exclusive]}, {type: "null"}]}
            partitions: {anyOf: [{type: integer, minimum: 0, maximum: 1000}, {type: "null"}]}
            subscriptionSyntax: {anyOf: [{type: string, enum: [respool, mqtt]}, {type: "null"}]}
            inOrder: {type: [boolean, "null"]}
            incoming: {type: [boolean, "null"]}
            outgoing: {type: [boolean, "null"]}
            maxMessages: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
            maxSpoolMb: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
            whenFull: {anyOf: [{type: string, enum: [reject, overflow]}, {type: "null"}]}
            maxAttempts: {anyOf: [{type: integer, minimum: 1}, {type: "null"}]}
            retryDelayMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
            maxRetryDelayMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
            ackTimeoutMs: {anyOf: [{type: integer, minimum: 1, maximum: 3153600000000}, {type: "null"}]}
            consumerTimeoutMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
            expiry:
              anyOf:
                - type: object
                  properties:
                    defaultTtlMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
                    ttlCeilingMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
                  additionalProperties: false
                - {type: "null"}
            onExpiry: {anyOf: [{type: string, enum: [fail, drop]}, {type: "null"}]}
            freshnessMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
            groupFailures: {type: [boolean, "null"]}
            failureRetention:
              anyOf:
                - type: object
                  properties:
                    days: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 36500}, {type: "null"}]}
                    maxMessages: {anyOf: [{type: integer, minimum: 1}, {type: "null"}]}
                  additionalProperties: false
                - {type: "null"}
            subscriptions: {anyOf: [{maxItems: 10000, type: array, items: {type: string, minLength: 1}}, {type: "null"}]}
            output:
              anyOf:
                - type: object
                  properties:
                    type: {anyOf: [{}, {type: "null"}]}
                    url: {anyOf: [{}, {type: "null"}]}
                    timeoutMs: {anyOf: [{type: integer, minimum: 1, maximum: 3600000}, {type: "null"}]}
                    concurrency: {anyOf: [{type: integer, minimum: 1, maximum: 1000}, {type: "null"}]}
                    perSecond: {anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                    downAfter: {anyOf: [{type: integer, minimum: 1}, {type: "null"}]}
                    giveUpAfterMs: {anyOf: [{type: integer, minimum: 1, maximum: 3153600000000}, {type: "null"}]}
                    name: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    down: {anyOf: [{}, {type: "null"}]}
                    slowed: {anyOf: [{}, {type: "null"}]}
                    headers: {anyOf: [{type: object, propertyNames: {type: string, pattern: "^[!#$%&'*+.^_`|~0-9A-Za-z-]{1,200}$"}, additionalProperties: {anyOf: [{type: string, maxLength: 8192, pattern: "^[\\t\\x20-\\x7e]*$"}, {type: "null"}]}}, {type: "null"}]}
                    secret: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    headerNames: {anyOf: [{}, {type: "null"}]}
                    hasSecret: {anyOf: [{}, {type: "null"}]}
                    schema: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    table: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    columns:
                      anyOf:
                        - minItems: 1
                          maxItems: 200
                          type: array
                          items:
                            type: object
                            properties:
                              name: {type: string, minLength: 1}
                              from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                              source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                              unique: {default: false, type: boolean}
                            required: [name]
                            additionalProperties: false
                        - {type: "null"}
                    password: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    hasPassword: {anyOf: [{}, {type: "null"}]}
                    version: {anyOf: [{type: string, enum: ["5", 3.1.1]}, {type: "null"}]}
                    username: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    qos: {anyOf: [{type: number, enum: [0, 1, 2]}, {type: "null"}]}
                    topic: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    topicPrefix: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    source: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    queue: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                  additionalProperties: false
                - {type: "null"}
            name: {anyOf: [{}, {type: "null"}]}
            stats: {anyOf: [{}, {type: "null"}]}
            totals: {anyOf: [{}, {type: "null"}]}
            replay: {anyOf: [{}, {type: "null"}]}
            through: {anyOf: [{}, {type: "null"}]}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {default: queue, type: string, enum: [queue, topic-endpoint]}
              access: {default: shared, type: string, enum: [shared, exclusive]}
              partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
              subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
              inOrder: {default: false, type: boolean}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              whenFull: {default: reject, type: string, enum: [reject, overflow]}
              maxAttempts: {default: 5, type: integer, minimum: 1}
              retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
              maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
              ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
              consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              onExpiry: {default: fail, type: string, enum: [fail, drop]}
              freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              groupFailures: {default: true, type: boolean}
              failureRetention:
                type: object
                properties:
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                  maxMessages: {default: 10000, type: integer, minimum: 1}
                required: [days, maxMessages]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              output:
                anyOf:
                  - oneOf:
                      - type: object
                        properties:
                          type: {type: string, const: http}
                          url: {type: string, maxLength: 4096}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          headerNames: {type: array, items: {type: string}}
                          hasSecret: {type: boolean}
                        required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: postgres}
                          url: {type: string, maxLength: 4096}
                          schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          table: {type: string, minLength: 1}
                          columns:
                            minItems: 1
                            maxItems: 200
                            type: array
                            items:
                              type: object
                              properties:
                                name: {type: string, minLength: 1}
                                from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                unique: {default: false, type: boolean}
                              required: [name, from, source, unique]
                              additionalProperties: false
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: mqtt}
                          url: {type: string, maxLength: 4096}
                          version: {default: "5", type: string, enum: ["5", 3.1.1]}
                          username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          qos: {default: 1, type: number, enum: [0, 1, 2]}
                          topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: source}
                          source: {type: string, minLength: 1}
                          queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                        required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                        additionalProperties: false
                  - {type: "null"}
              stats:
                type: object
                properties:
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  hidden: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  consumers: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  stuck:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        held: {type: integer, minimum: 0}
                        since: {type: string, format: date-time}
                      required: [name, held, since]
                      additionalProperties: false
                  crashingSince: {type: string, format: date-time}
                required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  entered: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  dropped: {type: integer, minimum: 0}
                  passedBy: {type: integer, minimum: 0}
                required: [entered, delivered, expired, dropped, passedBy]
                additionalProperties: false
              replay:
                type: object
                properties:
                  state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                  reason: {type: [string, "null"]}
                  job:
                    type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                required: [state, reason]
                additionalProperties: false
              through: {type: string, minLength: 1, maxLength: 400}
            required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/queues/{name}:
  operationId: deleteQueue
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/workspaces/{workspace}/topics/{topic}:
  operationId: publishToTopic
  x-access: {route: messages:publish}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: topic, in: path, required: true, schema: {type: string}}
    - {name: Content-Type, in: header, required: false, schema: {anyOf: [{type: string, maxLength: 1024, pattern: "^[\\t\\x20-\\x7e]*$"}, {type: "null"}]}}
    - {name: Idempotency-Key, in: header, required: false, schema: {type: string, minLength: 1}}
    - {name: traceparent, in: header, required: false, schema: {type: string, minLength: 1}}
    - {name: Respool-TTL-Ms, in: header, required: false, schema: {type: string, pattern: ^\d+$}}
    - {name: Respool-Mode, in: header, required: false, schema: {type: string, enum: [persistent, direct]}}
    - {name: Respool-Deliver-To-One, in: header, required: false, schema: {type: string, enum: ["true", "false"]}}
    - {name: Respool-Partition-Key, in: header, required: false, schema: {type: string, minLength: 1}}
  requestBody: {content: {"*/*": {schema: {type: string, format: binary}}}}
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              queues: {type: integer, minimum: 0}
            required: [id, queues]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/messages:
  operationId: publishToQueue
  x-access: {route: messages:publish}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: Content-Type, in: header, required: false, schema: {anyOf: [{type: string, maxLength: 1024, pattern: "^[\\t\\x20-\\x7e]*$"}, {type: "null"}]}}
    - {name: Idempotency-Key, in: header, required: false, schema: {type: string, minLength: 1}}
    - {name: traceparent, in: header, required: false, schema: {type: string, minLength: 1}}
    - {name: Respool-TTL-Ms, in: header, required: false, schema: {type: string, pattern: ^\d+$}}
    - {name: Respool-Mode, in: header, required: false, schema: {type: string, enum: [persistent, direct]}}
    - {name: Respool-Deliver-To-One, in: header, required: false, schema: {type: string, enum: ["true", "false"]}}
    - {name: Respool-Partition-Key, in: header, required: false, schema: {type: string, minLength: 1}}
  requestBody: {content: {"*/*": {schema: {type: string, format: binary}}}}
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              queues: {type: integer, minimum: 0}
            required: [id, queues]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/queues/{name}/messages:
  operationId: browse
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    topic: {type: string}
                    contentType: {type: [string, "null"]}
                    headers: {type: object, additionalProperties: {anyOf: [{type: string}, {type: array, items: {type: string}}]}}
                    size: {type: integer, minimum: 0}
                    publishedAt: {type: string, format: date-time}
                    expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    traceparent: {type: [string, "null"]}
                    attempt: {type: integer, minimum: 1}
                    replayed: {type: boolean}
                    preview: {type: string}
                    state: {type: string, enum: [waiting, retrying, in-flight]}
                    retryAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  required: [id, topic, contentType, headers, size, publishedAt, expiresAt, traceparent, attempt, replayed, preview, state, retryAt]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/messages:
  operationId: publishBatch
  x-access: {route: messages:publish}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            messages:
              minItems: 1
              type: array
              items:
                type: object
                properties:
                  contentType: {anyOf: [{type: string, maxLength: 1024, pattern: "^[\\t\\x20-\\x7e]*$"}, {type: "null"}]}
                  headers: {type: object, additionalProperties: {anyOf: [{type: string}, {type: array, items: {type: string}}]}}
                  ttlMs: {type: integer, minimum: 0, maximum: 3153600000000}
                  mode: {type: string, enum: [persistent, direct]}
                  deliverToOne: {type: boolean}
                  partitionKey: {type: string, minLength: 1}
                  idempotencyKey: {type: string, minLength: 1}
                  traceparent: {type: string, minLength: 1}
                  topic: {type: string, minLength: 1}
                  queue: {type: string, minLength: 1}
                  body: {type: string}
                  bodyBase64: {type: string, format: base64, contentEncoding: base64, pattern: "^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$"}
                additionalProperties: false
          required: [messages]
          additionalProperties: false
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    queues: {type: integer, minimum: 0}
                  required: [id, queues]
                  additionalProperties: false
            required: [items]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/receive:
  operationId: receive
  x-access: {route: messages:consume}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            consumer: {type: string, minLength: 1}
            max: {default: 1, type: integer, minimum: 1, maximum: 1000}
            waitMs: {default: 0, type: integer, minimum: 0, maximum: 60000}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    topic: {type: string}
                    contentType: {type: [string, "null"]}
                    headers: {type: object, additionalProperties: {anyOf: [{type: string}, {type: array, items: {type: string}}]}}
                    size: {type: integer, minimum: 0}
                    publishedAt: {type: string, format: date-time}
                    expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    traceparent: {type: [string, "null"]}
                    attempt: {type: integer, minimum: 1}
                    replayed: {type: boolean}
                    body: {type: string}
                    bodyBase64: {type: string}
                    receipt: {type: string, minLength: 1, maxLength: 400}
                    ackTimeoutMs: {type: integer, minimum: 0}
                  required: [id, topic, contentType, headers, size, publishedAt, expiresAt, traceparent, attempt, replayed, receipt, ackTimeoutMs]
                  additionalProperties: false
            required: [items]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/settle:
  operationId: settle
  x-access: {route: messages:consume}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            ack: {default: [], maxItems: 1000, type: array, items: {type: string, minLength: 1, maxLength: 400}}
            extend: {default: [], maxItems: 1000, type: array, items: {type: string, minLength: 1, maxLength: 400}}
            fail:
              default: []
              maxItems: 1000
              type: array
              items:
                type: object
                properties:
                  receipt: {type: string, minLength: 1, maxLength: 400}
                  error: {type: [string, "null"]}
                  errorClass: {default: transient, type: string, enum: [permanent, transient]}
                required: [receipt]
                additionalProperties: false
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              stale: {type: array, items: {type: string, minLength: 1, maxLength: 400}}
            required: [stale]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/move:
  operationId: moveMessages
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
          required: [ids]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skipped:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    code: {type: string, enum: [not-found, not-waiting, queue-full, replay-running, stale, queue-gone, damaged, too-large, origin-unknown]}
                  required: [id, code]
                  additionalProperties: false
            required: [done, skipped]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/skip:
  operationId: skipMessage
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            id: {type: string, minLength: 1, maxLength: 400}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
            required: [id]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/purge:
  operationId: purgeQueue
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            through: {type: string, minLength: 1, maxLength: 400}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/apply-expiry:
  operationId: applyExpiry
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/queues/{name}/match:
  operationId: matchTopic
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: topic, in: query, required: true, schema: {type: string, minLength: 1}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              matches: {type: boolean}
              subscription: {type: [string, "null"]}
            required: [matches, subscription]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/queues/{name}/consumers:
  operationId: listConsumers
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: [string, "null"]}
                    actor: {type: string}
                    address: {type: string}
                    waitingCalls: {type: integer, minimum: 0}
                    lastAt: {type: string, format: date-time}
                    served: {type: boolean}
                    stuck: {type: boolean}
                  required: [name, actor, address, waitingCalls, lastAt, served, stuck]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/output/test:
  operationId: testOutput
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              delivered: {type: boolean}
              error: {type: [string, "null"]}
              tookMs: {type: integer, minimum: 0}
            required: [delivered, error, tookMs]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/attention:
  operationId: getAttention
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              outputsDown:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                        access: {default: shared, type: string, enum: [shared, exclusive]}
                        partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                        subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                        inOrder: {default: false, type: boolean}
                        incoming: {default: true, type: boolean}
                        outgoing: {default: true, type: boolean}
                        maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                        maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                        whenFull: {default: reject, type: string, enum: [reject, overflow]}
                        maxAttempts: {default: 5, type: integer, minimum: 1}
                        retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                        maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                        ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                        consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                        expiry:
                          type: object
                          properties:
                            defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                            ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                          required: [defaultTtlMs, ttlCeilingMs]
                          additionalProperties: false
                        onExpiry: {default: fail, type: string, enum: [fail, drop]}
                        freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        groupFailures: {default: true, type: boolean}
                        failureRetention:
                          type: object
                          properties:
                            days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                            maxMessages: {default: 10000, type: integer, minimum: 1}
                          required: [days, maxMessages]
                          additionalProperties: false
                        subscriptions: {type: array, items: {type: string}}
                        output:
                          anyOf:
                            - oneOf:
                                - type: object
                                  properties:
                                    type: {type: string, const: http}
                                    url: {type: string, maxLength: 4096}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    headerNames: {type: array, items: {type: string}}
                                    hasSecret: {type: boolean}
                                  required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: postgres}
                                    url: {type: string, maxLength: 4096}
                                    schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    table: {type: string, minLength: 1}
                                    columns:
                                      minItems: 1
                                      maxItems: 200
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          name: {type: string, minLength: 1}
                                          from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                          source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                          unique: {default: false, type: boolean}
                                        required: [name, from, source, unique]
                                        additionalProperties: false
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: mqtt}
                                    url: {type: string, maxLength: 4096}
                                    version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    qos: {default: 1, type: number, enum: [0, 1, 2]}
                                    topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: source}
                                    source: {type: string, minLength: 1}
                                    queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                  required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                                  additionalProperties: false
                            - {type: "null"}
                        stats:
                          type: object
                          properties:
                            waiting: {type: integer, minimum: 0}
                            inFlight: {type: integer, minimum: 0}
                            failed: {type: integer, minimum: 0}
                            failedInOverflow: {type: integer, minimum: 0}
                            overflow: {type: integer, minimum: 0}
                            hidden: {type: integer, minimum: 0}
                            bytes: {type: integer, minimum: 0}
                            consumers: {type: integer, minimum: 0}
                            oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                            stuck:
                              type: array
                              items:
                                type: object
                                properties:
                                  name: {type: string}
                                  held: {type: integer, minimum: 0}
                                  since: {type: string, format: date-time}
                                required: [name, held, since]
                                additionalProperties: false
                            crashingSince: {type: string, format: date-time}
                          required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                          additionalProperties: false
                        totals:
                          type: object
                          properties:
                            entered: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            expired: {type: integer, minimum: 0}
                            dropped: {type: integer, minimum: 0}
                            passedBy: {type: integer, minimum: 0}
                          required: [entered, delivered, expired, dropped, passedBy]
                          additionalProperties: false
                        replay:
                          type: object
                          properties:
                            state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                            reason: {type: [string, "null"]}
                            job:
                              type: object
                              properties:
                                id: {type: string, minLength: 1, maxLength: 400}
                                type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                                state: {type: string, enum: [running, done, stopped, cancelled]}
                                reason: {type: [string, "null"]}
                                queue: {type: [string, "null"]}
                                causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                                total: {type: integer, minimum: 0}
                                moved: {type: integer, minimum: 0}
                                delivered: {type: integer, minimum: 0}
                                failedAgain: {type: integer, minimum: 0}
                                takenBack: {type: integer, minimum: 0}
                                skipped: {type: integer, minimum: 0}
                                skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                                waitingFor:
                                  type: object
                                  properties:
                                    what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                    queue: {type: [string, "null"]}
                                  required: [what, queue]
                                  additionalProperties: false
                                toSource:
                                  type: object
                                  properties:
                                    sent: {type: integer, minimum: 0}
                                    watching: {type: integer, minimum: 0}
                                    unsent: {type: integer, minimum: 0}
                                    cameBackLate: {type: integer, minimum: 0}
                                  required: [sent, watching, unsent, cameBackLate]
                                  additionalProperties: false
                                notSent: {type: string}
                                newKeys: {type: boolean, const: true}
                                actor: {type: string}
                                startedAt: {type: string, format: date-time}
                                endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                              required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                              additionalProperties: false
                          required: [state, reason]
                          additionalProperties: false
                        through: {type: string, minLength: 1, maxLength: 400}
                      required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
              stuckConsumers:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                        access: {default: shared, type: string, enum: [shared, exclusive]}
                        partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                        subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                        inOrder: {default: false, type: boolean}
                        incoming: {default: true, type: boolean}
                        outgoing: {default: true, type: boolean}
                        maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                        maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                        whenFull: {default: reject, type: string, enum: [reject, overflow]}
                        maxAttempts: {default: 5, type: integer, minimum: 1}
                        retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                        maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                        ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                        consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                        expiry:
                          type: object
                          properties:
                            defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                            ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                          required: [defaultTtlMs, ttlCeilingMs]
                          additionalProperties: false
                        onExpiry: {default: fail, type: string, enum: [fail, drop]}
                        freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        groupFailures: {default: true, type: boolean}
                        failureRetention:
                          type: object
                          properties:
                            days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                            maxMessages: {default: 10000, type: integer, minimum: 1}
                          required: [days, maxMessages]
                          additionalProperties: false
                        subscriptions: {type: array, items: {type: string}}
                        output:
                          anyOf:
                            - oneOf:
                                - type: object
                                  properties:
                                    type: {type: string, const: http}
                                    url: {type: string, maxLength: 4096}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    headerNames: {type: array, items: {type: string}}
                                    hasSecret: {type: boolean}
                                  required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: postgres}
                                    url: {type: string, maxLength: 4096}
                                    schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    table: {type: string, minLength: 1}
                                    columns:
                                      minItems: 1
                                      maxItems: 200
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          name: {type: string, minLength: 1}
                                          from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                          source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                          unique: {default: false, type: boolean}
                                        required: [name, from, source, unique]
                                        additionalProperties: false
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: mqtt}
                                    url: {type: string, maxLength: 4096}
                                    version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    qos: {default: 1, type: number, enum: [0, 1, 2]}
                                    topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: source}
                                    source: {type: string, minLength: 1}
                                    queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                  required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                                  additionalProperties: false
                            - {type: "null"}
                        stats:
                          type: object
                          properties:
                            waiting: {type: integer, minimum: 0}
                            inFlight: {type: integer, minimum: 0}
                            failed: {type: integer, minimum: 0}
                            failedInOverflow: {type: integer, minimum: 0}
                            overflow: {type: integer, minimum: 0}
                            hidden: {type: integer, minimum: 0}
                            bytes: {type: integer, minimum: 0}
                            consumers: {type: integer, minimum: 0}
                            oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                            stuck:
                              type: array
                              items:
                                type: object
                                properties:
                                  name: {type: string}
                                  held: {type: integer, minimum: 0}
                                  since: {type: string, format: date-time}
                                required: [name, held, since]
                                additionalProperties: false
                            crashingSince: {type: string, format: date-time}
                          required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                          additionalProperties: false
                        totals:
                          type: object
                          properties:
                            entered: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            expired: {type: integer, minimum: 0}
                            dropped: {type: integer, minimum: 0}
                            passedBy: {type: integer, minimum: 0}
                          required: [entered, delivered, expired, dropped, passedBy]
                          additionalProperties: false
                        replay:
                          type: object
                          properties:
                            state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                            reason: {type: [string, "null"]}
                            job:
                              type: object
                              properties:
                                id: {type: string, minLength: 1, maxLength: 400}
                                type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                                state: {type: string, enum: [running, done, stopped, cancelled]}
                                reason: {type: [string, "null"]}
                                queue: {type: [string, "null"]}
                                causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                                total: {type: integer, minimum: 0}
                                moved: {type: integer, minimum: 0}
                                delivered: {type: integer, minimum: 0}
                                failedAgain: {type: integer, minimum: 0}
                                takenBack: {type: integer, minimum: 0}
                                skipped: {type: integer, minimum: 0}
                                skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                                waitingFor:
                                  type: object
                                  properties:
                                    what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                    queue: {type: [string, "null"]}
                                  required: [what, queue]
                                  additionalProperties: false
                                toSource:
                                  type: object
                                  properties:
                                    sent: {type: integer, minimum: 0}
                                    watching: {type: integer, minimum: 0}
                                    unsent: {type: integer, minimum: 0}
                                    cameBackLate: {type: integer, minimum: 0}
                                  required: [sent, watching, unsent, cameBackLate]
                                  additionalProperties: false
                                notSent: {type: string}
                                newKeys: {type: boolean, const: true}
                                actor: {type: string}
                                startedAt: {type: string, format: date-time}
                                endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                              required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                              additionalProperties: false
                          required: [state, reason]
                          additionalProperties: false
                        through: {type: string, minLength: 1, maxLength: 400}
                      required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
              crashingConsumers:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                        access: {default: shared, type: string, enum: [shared, exclusive]}
                        partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                        subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                        inOrder: {default: false, type: boolean}
                        incoming: {default: true, type: boolean}
                        outgoing: {default: true, type: boolean}
                        maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                        maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                        whenFull: {default: reject, type: string, enum: [reject, overflow]}
                        maxAttempts: {default: 5, type: integer, minimum: 1}
                        retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                        maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                        ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                        consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                        expiry:
                          type: object
                          properties:
                            defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                            ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                          required: [defaultTtlMs, ttlCeilingMs]
                          additionalProperties: false
                        onExpiry: {default: fail, type: string, enum: [fail, drop]}
                        freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        groupFailures: {default: true, type: boolean}
                        failureRetention:
                          type: object
                          properties:
                            days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                            maxMessages: {default: 10000, type: integer, minimum: 1}
                          required: [days, maxMessages]
                          additionalProperties: false
                        subscriptions: {type: array, items: {type: string}}
                        output:
                          anyOf:
                            - oneOf:
                                - type: object
                                  properties:
                                    type: {type: string, const: http}
                                    url: {type: string, maxLength: 4096}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    headerNames: {type: array, items: {type: string}}
                                    hasSecret: {type: boolean}
                                  required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: postgres}
                                    url: {type: string, maxLength: 4096}
                                    schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    table: {type: string, minLength: 1}
                                    columns:
                                      minItems: 1
                                      maxItems: 200
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          name: {type: string, minLength: 1}
                                          from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                          source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                          unique: {default: false, type: boolean}
                                        required: [name, from, source, unique]
                                        additionalProperties: false
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: mqtt}
                                    url: {type: string, maxLength: 4096}
                                    version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    qos: {default: 1, type: number, enum: [0, 1, 2]}
                                    topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: source}
                                    source: {type: string, minLength: 1}
                                    queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                  required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                                  additionalProperties: false
                            - {type: "null"}
                        stats:
                          type: object
                          properties:
                            waiting: {type: integer, minimum: 0}
                            inFlight: {type: integer, minimum: 0}
                            failed: {type: integer, minimum: 0}
                            failedInOverflow: {type: integer, minimum: 0}
                            overflow: {type: integer, minimum: 0}
                            hidden: {type: integer, minimum: 0}
                            bytes: {type: integer, minimum: 0}
                            consumers: {type: integer, minimum: 0}
                            oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                            stuck:
                              type: array
                              items:
                                type: object
                                properties:
                                  name: {type: string}
                                  held: {type: integer, minimum: 0}
                                  since: {type: string, format: date-time}
                                required: [name, held, since]
                                additionalProperties: false
                            crashingSince: {type: string, format: date-time}
                          required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                          additionalProperties: false
                        totals:
                          type: object
                          properties:
                            entered: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            expired: {type: integer, minimum: 0}
                            dropped: {type: integer, minimum: 0}
                            passedBy: {type: integer, minimum: 0}
                          required: [entered, delivered, expired, dropped, passedBy]
                          additionalProperties: false
                        replay:
                          type: object
                          properties:
                            state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                            reason: {type: [string, "null"]}
                            job:
                              type: object
                              properties:
                                id: {type: string, minLength: 1, maxLength: 400}
                                type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                                state: {type: string, enum: [running, done, stopped, cancelled]}
                                reason: {type: [string, "null"]}
                                queue: {type: [string, "null"]}
                                causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                                total: {type: integer, minimum: 0}
                                moved: {type: integer, minimum: 0}
                                delivered: {type: integer, minimum: 0}
                                failedAgain: {type: integer, minimum: 0}
                                takenBack: {type: integer, minimum: 0}
                                skipped: {type: integer, minimum: 0}
                                skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                                waitingFor:
                                  type: object
                                  properties:
                                    what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                    queue: {type: [string, "null"]}
                                  required: [what, queue]
                                  additionalProperties: false
                                toSource:
                                  type: object
                                  properties:
                                    sent: {type: integer, minimum: 0}
                                    watching: {type: integer, minimum: 0}
                                    unsent: {type: integer, minimum: 0}
                                    cameBackLate: {type: integer, minimum: 0}
                                  required: [sent, watching, unsent, cameBackLate]
                                  additionalProperties: false
                                notSent: {type: string}
                                newKeys: {type: boolean, const: true}
                                actor: {type: string}
                                startedAt: {type: string, format: date-time}
                                endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                              required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                              additionalProperties: false
                          required: [state, reason]
                          additionalProperties: false
                        through: {type: string, minLength: 1, maxLength: 400}
                      required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
              unread:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                        access: {default: shared, type: string, enum: [shared, exclusive]}
                        partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                        subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                        inOrder: {default: false, type: boolean}
                        incoming: {default: true, type: boolean}
                        outgoing: {default: true, type: boolean}
                        maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                        maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                        whenFull: {default: reject, type: string, enum: [reject, overflow]}
                        maxAttempts: {default: 5, type: integer, minimum: 1}
                        retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                        maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                        ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                        consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                        expiry:
                          type: object
                          properties:
                            defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                            ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                          required: [defaultTtlMs, ttlCeilingMs]
                          additionalProperties: false
                        onExpiry: {default: fail, type: string, enum: [fail, drop]}
                        freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        groupFailures: {default: true, type: boolean}
                        failureRetention:
                          type: object
                          properties:
                            days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                            maxMessages: {default: 10000, type: integer, minimum: 1}
                          required: [days, maxMessages]
                          additionalProperties: false
                        subscriptions: {type: array, items: {type: string}}
                        output:
                          anyOf:
                            - oneOf:
                                - type: object
                                  properties:
                                    type: {type: string, const: http}
                                    url: {type: string, maxLength: 4096}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    headerNames: {type: array, items: {type: string}}
                                    hasSecret: {type: boolean}
                                  required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: postgres}
                                    url: {type: string, maxLength: 4096}
                                    schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    table: {type: string, minLength: 1}
                                    columns:
                                      minItems: 1
                                      maxItems: 200
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          name: {type: string, minLength: 1}
                                          from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                          source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                          unique: {default: false, type: boolean}
                                        required: [name, from, source, unique]
                                        additionalProperties: false
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: mqtt}
                                    url: {type: string, maxLength: 4096}
                                    version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    qos: {default: 1, type: number, enum: [0, 1, 2]}
                                    topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: source}
                                    source: {type: string, minLength: 1}
                                    queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                  required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                                  additionalProperties: false
                            - {type: "null"}
                        stats:
                          type: object
                          properties:
                            waiting: {type: integer, minimum: 0}
                            inFlight: {type: integer, minimum: 0}
                            failed: {type: integer, minimum: 0}
                            failedInOverflow: {type: integer, minimum: 0}
                            overflow: {type: integer, minimum: 0}
                            hidden: {type: integer, minimum: 0}
                            bytes: {type: integer, minimum: 0}
                            consumers: {type: integer, minimum: 0}
                            oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                            stuck:
                              type: array
                              items:
                                type: object
                                properties:
                                  name: {type: string}
                                  held: {type: integer, minimum: 0}
                                  since: {type: string, format: date-time}
                                required: [name, held, since]
                                additionalProperties: false
                            crashingSince: {type: string, format: date-time}
                          required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                          additionalProperties: false
                        totals:
                          type: object
                          properties:
                            entered: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            expired: {type: integer, minimum: 0}
                            dropped: {type: integer, minimum: 0}
                            passedBy: {type: integer, minimum: 0}
                          required: [entered, delivered, expired, dropped, passedBy]
                          additionalProperties: false
                        replay:
                          type: object
                          properties:
                            state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                            reason: {type: [string, "null"]}
                            job:
                              type: object
                              properties:
                                id: {type: string, minLength: 1, maxLength: 400}
                                type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                                state: {type: string, enum: [running, done, stopped, cancelled]}
                                reason: {type: [string, "null"]}
                                queue: {type: [string, "null"]}
                                causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                                total: {type: integer, minimum: 0}
                                moved: {type: integer, minimum: 0}
                                delivered: {type: integer, minimum: 0}
                                failedAgain: {type: integer, minimum: 0}
                                takenBack: {type: integer, minimum: 0}
                                skipped: {type: integer, minimum: 0}
                                skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                                waitingFor:
                                  type: object
                                  properties:
                                    what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                    queue: {type: [string, "null"]}
                                  required: [what, queue]
                                  additionalProperties: false
                                toSource:
                                  type: object
                                  properties:
                                    sent: {type: integer, minimum: 0}
                                    watching: {type: integer, minimum: 0}
                                    unsent: {type: integer, minimum: 0}
                                    cameBackLate: {type: integer, minimum: 0}
                                  required: [sent, watching, unsent, cameBackLate]
                                  additionalProperties: false
                                notSent: {type: string}
                                newKeys: {type: boolean, const: true}
                                actor: {type: string}
                                startedAt: {type: string, format: date-time}
                                endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                              required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                              additionalProperties: false
                          required: [state, reason]
                          additionalProperties: false
                        through: {type: string, minLength: 1, maxLength: 400}
                      required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
              nearlyFull:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                        access: {default: shared, type: string, enum: [shared, exclusive]}
                        partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                        subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                        inOrder: {default: false, type: boolean}
                        incoming: {default: true, type: boolean}
                        outgoing: {default: true, type: boolean}
                        maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                        maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                        whenFull: {default: reject, type: string, enum: [reject, overflow]}
                        maxAttempts: {default: 5, type: integer, minimum: 1}
                        retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                        maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                        ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                        consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                        expiry:
                          type: object
                          properties:
                            defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                            ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                          required: [defaultTtlMs, ttlCeilingMs]
                          additionalProperties: false
                        onExpiry: {default: fail, type: string, enum: [fail, drop]}
                        freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        groupFailures: {default: true, type: boolean}
                        failureRetention:
                          type: object
                          properties:
                            days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                            maxMessages: {default: 10000, type: integer, minimum: 1}
                          required: [days, maxMessages]
                          additionalProperties: false
                        subscriptions: {type: array, items: {type: string}}
                        output:
                          anyOf:
                            - oneOf:
                                - type: object
                                  properties:
                                    type: {type: string, const: http}
                                    url: {type: string, maxLength: 4096}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    headerNames: {type: array, items: {type: string}}
                                    hasSecret: {type: boolean}
                                  required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: postgres}
                                    url: {type: string, maxLength: 4096}
                                    schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    table: {type: string, minLength: 1}
                                    columns:
                                      minItems: 1
                                      maxItems: 200
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          name: {type: string, minLength: 1}
                                          from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                          source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                          unique: {default: false, type: boolean}
                                        required: [name, from, source, unique]
                                        additionalProperties: false
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: mqtt}
                                    url: {type: string, maxLength: 4096}
                                    version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    qos: {default: 1, type: number, enum: [0, 1, 2]}
                                    topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: source}
                                    source: {type: string, minLength: 1}
                                    queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                  required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                                  additionalProperties: false
                            - {type: "null"}
                        stats:
                          type: object
                          properties:
                            waiting: {type: integer, minimum: 0}
                            inFlight: {type: integer, minimum: 0}
                            failed: {type: integer, minimum: 0}
                            failedInOverflow: {type: integer, minimum: 0}
                            overflow: {type: integer, minimum: 0}
                            hidden: {type: integer, minimum: 0}
                            bytes: {type: integer, minimum: 0}
                            consumers: {type: integer, minimum: 0}
                            oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                            stuck:
                              type: array
                              items:
                                type: object
                                properties:
                                  name: {type: string}
                                  held: {type: integer, minimum: 0}
                                  since: {type: string, format: date-time}
                                required: [name, held, since]
                                additionalProperties: false
                            crashingSince: {type: string, format: date-time}
                          required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                          additionalProperties: false
                        totals:
                          type: object
                          properties:
                            entered: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            expired: {type: integer, minimum: 0}
                            dropped: {type: integer, minimum: 0}
                            passedBy: {type: integer, minimum: 0}
                          required: [entered, delivered, expired, dropped, passedBy]
                          additionalProperties: false
                        replay:
                          type: object
                          properties:
                            state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                            reason: {type: [string, "null"]}
                            job:
                              type: object
                              properties:
                                id: {type: string, minLength: 1, maxLength: 400}
                                type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                                state: {type: string, enum: [running, done, stopped, cancelled]}
                                reason: {type: [string, "null"]}
                                queue: {type: [string, "null"]}
                                causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                                total: {type: integer, minimum: 0}
                                moved: {type: integer, minimum: 0}
                                delivered: {type: integer, minimum: 0}
                                failedAgain: {type: integer, minimum: 0}
                                takenBack: {type: integer, minimum: 0}
                                skipped: {type: integer, minimum: 0}
                                skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                                waitingFor:
                                  type: object
                                  properties:
                                    what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                    queue: {type: [string, "null"]}
                                  required: [what, queue]
                                  additionalProperties: false
                                toSource:
                                  type: object
                                  properties:
                                    sent: {type: integer, minimum: 0}
                                    watching: {type: integer, minimum: 0}
                                    unsent: {type: integer, minimum: 0}
                                    cameBackLate: {type: integer, minimum: 0}
                                  required: [sent, watching, unsent, cameBackLate]
                                  additionalProperties: false
                                notSent: {type: string}
                                newKeys: {type: boolean, const: true}
                                actor: {type: string}
                                startedAt: {type: string, format: date-time}
                                endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                              required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                              additionalProperties: false
                          required: [state, reason]
                          additionalProperties: false
                        through: {type: string, minLength: 1, maxLength: 400}
                      required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
              held:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        type: {default: queue, type: string, enum: [queue, topic-endpoint]}
                        access: {default: shared, type: string, enum: [shared, exclusive]}
                        partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
                        subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
                        inOrder: {default: false, type: boolean}
                        incoming: {default: true, type: boolean}
                        outgoing: {default: true, type: boolean}
                        maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                        maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                        whenFull: {default: reject, type: string, enum: [reject, overflow]}
                        maxAttempts: {default: 5, type: integer, minimum: 1}
                        retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
                        maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
                        ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
                        consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
                        expiry:
                          type: object
                          properties:
                            defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                            ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                          required: [defaultTtlMs, ttlCeilingMs]
                          additionalProperties: false
                        onExpiry: {default: fail, type: string, enum: [fail, drop]}
                        freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                        groupFailures: {default: true, type: boolean}
                        failureRetention:
                          type: object
                          properties:
                            days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                            maxMessages: {default: 10000, type: integer, minimum: 1}
                          required: [days, maxMessages]
                          additionalProperties: false
                        subscriptions: {type: array, items: {type: string}}
                        output:
                          anyOf:
                            - oneOf:
                                - type: object
                                  properties:
                                    type: {type: string, const: http}
                                    url: {type: string, maxLength: 4096}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    headerNames: {type: array, items: {type: string}}
                                    hasSecret: {type: boolean}
                                  required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: postgres}
                                    url: {type: string, maxLength: 4096}
                                    schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    table: {type: string, minLength: 1}
                                    columns:
                                      minItems: 1
                                      maxItems: 200
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          name: {type: string, minLength: 1}
                                          from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                          source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                          unique: {default: false, type: boolean}
                                        required: [name, from, source, unique]
                                        additionalProperties: false
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: mqtt}
                                    url: {type: string, maxLength: 4096}
                                    version: {default: "5", type: string, enum: ["5", 3.1.1]}
                                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    qos: {default: 1, type: number, enum: [0, 1, 2]}
                                    topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    hasPassword: {type: boolean}
                                  required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                                  additionalProperties: false
                                - type: object
                                  properties:
                                    type: {type: string, const: source}
                                    source: {type: string, minLength: 1}
                                    queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                    timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                                    concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                                    perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                                    downAfter: {default: 20, type: integer, minimum: 1}
                                    giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                                    name: {type: string}
                                    down:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            nextProbeAt: {type: string, format: date-time}
                                            givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, nextProbeAt, givesUpAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                    slowed:
                                      anyOf:
                                        - type: object
                                          properties:
                                            since: {type: string, format: date-time}
                                            error: {type: string}
                                            perSecond: {type: number}
                                            resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                          required: [since, error, perSecond, resumesAt]
                                          additionalProperties: false
                                        - {type: "null"}
                                  required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                                  additionalProperties: false
                            - {type: "null"}
                        stats:
                          type: object
                          properties:
                            waiting: {type: integer, minimum: 0}
                            inFlight: {type: integer, minimum: 0}
                            failed: {type: integer, minimum: 0}
                            failedInOverflow: {type: integer, minimum: 0}
                            overflow: {type: integer, minimum: 0}
                            hidden: {type: integer, minimum: 0}
                            bytes: {type: integer, minimum: 0}
                            consumers: {type: integer, minimum: 0}
                            oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                            stuck:
                              type: array
                              items:
                                type: object
                                properties:
                                  name: {type: string}
                                  held: {type: integer, minimum: 0}
                                  since: {type: string, format: date-time}
                                required: [name, held, since]
                                additionalProperties: false
                            crashingSince: {type: string, format: date-time}
                          required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                          additionalProperties: false
                        totals:
                          type: object
                          properties:
                            entered: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            expired: {type: integer, minimum: 0}
                            dropped: {type: integer, minimum: 0}
                            passedBy: {type: integer, minimum: 0}
                          required: [entered, delivered, expired, dropped, passedBy]
                          additionalProperties: false
                        replay:
                          type: object
                          properties:
                            state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                            reason: {type: [string, "null"]}
                            job:
                              type: object
                              properties:
                                id: {type: string, minLength: 1, maxLength: 400}
                                type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                                state: {type: string, enum: [running, done, stopped, cancelled]}
                                reason: {type: [string, "null"]}
                                queue: {type: [string, "null"]}
                                causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                                total: {type: integer, minimum: 0}
                                moved: {type: integer, minimum: 0}
                                delivered: {type: integer, minimum: 0}
                                failedAgain: {type: integer, minimum: 0}
                                takenBack: {type: integer, minimum: 0}
                                skipped: {type: integer, minimum: 0}
                                skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                                waitingFor:
                                  type: object
                                  properties:
                                    what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                    queue: {type: [string, "null"]}
                                  required: [what, queue]
                                  additionalProperties: false
                                toSource:
                                  type: object
                                  properties:
                                    sent: {type: integer, minimum: 0}
                                    watching: {type: integer, minimum: 0}
                                    unsent: {type: integer, minimum: 0}
                                    cameBackLate: {type: integer, minimum: 0}
                                  required: [sent, watching, unsent, cameBackLate]
                                  additionalProperties: false
                                notSent: {type: string}
                                newKeys: {type: boolean, const: true}
                                actor: {type: string}
                                startedAt: {type: string, format: date-time}
                                endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                              required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                              additionalProperties: false
                          required: [state, reason]
                          additionalProperties: false
                        through: {type: string, minLength: 1, maxLength: 400}
                      required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
              deletingFailures:
                type: object
                properties:
                  total: {type: integer, minimum: 0}
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        firstAt: {type: string, format: date-time}
                        withinWeek: {type: integer, minimum: 0}
                        withinDay: {type: integer, minimum: 0}
                        days: {type: number}
                        queue: {type: string}
                        queueGone: {type: boolean}
                      required: [firstAt, withinWeek, withinDay, days, queue, queueGone]
                      additionalProperties: false
                required: [total, items]
                additionalProperties: false
            required: [outputsDown, stuckConsumers, crashingConsumers, unread, nearlyFull, held, deletingFailures]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/causes:
  operationId: listCauses
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    queue: {type: string}
                    queueGone: {type: boolean}
                    output: {type: string}
                    source: {type: [string, "null"]}
                    needsOrigin: {type: boolean}
                    reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
                    errorClass: {type: string, enum: [permanent, transient]}
                    kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
                    template: {type: string}
                    sampleError: {type: [string, "null"]}
                    mixed: {type: boolean}
                    count: {type: integer, minimum: 0}
                    overflow: {type: integer, minimum: 0}
                    limitToBringBack: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    deletion:
                      anyOf:
                        - type: object
                          properties:
                            firstAt: {type: string, format: date-time}
                            withinWeek: {type: integer, minimum: 0}
                            withinDay: {type: integer, minimum: 0}
                            days: {type: number}
                          required: [firstAt, withinWeek, withinDay, days]
                          additionalProperties: false
                        - {type: "null"}
                    firstAt: {type: string, format: date-time}
                    lastAt: {type: string, format: date-time}
                    cameBackAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    handover:
                      anyOf:
                        - type: object
                          properties:
                            owner: {type: [string, "null"]}
                            note: {type: [string, "null"]}
                            revision: {type: integer, minimum: 0}
                            changedBy: {type: string}
                            changedAt: {type: string, format: date-time}
                          required: [owner, note, revision, changedBy, changedAt]
                          additionalProperties: false
                        - {type: "null"}
                    through: {type: string, minLength: 1, maxLength: 400}
                    test:
                      anyOf:
                        - type: object
                          properties:
                            state: {type: string, enum: [waiting, delivered, failed-again]}
                            error: {type: [string, "null"]}
                            grewBy: {type: integer, minimum: 0}
                            waitingFor: {anyOf: [{type: string, enum: [pause, hold, output-down, retry, consumer, answer, return, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}, {type: "null"}]}
                            sentToSource: {type: boolean}
                            unsent: {type: boolean}
                            cameBackLate: {type: boolean}
                            newKeys: {type: boolean, const: true}
                            messageId: {type: string, minLength: 1, maxLength: 400}
                            startedAt: {type: string, format: date-time}
                            endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                          required: [state, error, grewBy, waitingFor, sentToSource, messageId, startedAt, endedAt]
                          additionalProperties: false
                        - {type: "null"}
                    job:
                      anyOf:
                        - type: object
                          properties:
                            id: {type: string, minLength: 1, maxLength: 400}
                            type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                            state: {type: string, enum: [running, done, stopped, cancelled]}
                            reason: {type: [string, "null"]}
                            queue: {type: [string, "null"]}
                            causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                            total: {type: integer, minimum: 0}
                            moved: {type: integer, minimum: 0}
                            delivered: {type: integer, minimum: 0}
                            failedAgain: {type: integer, minimum: 0}
                            takenBack: {type: integer, minimum: 0}
                            skipped: {type: integer, minimum: 0}
                            skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                            waitingFor:
                              type: object
                              properties:
                                what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                                queue: {type: [string, "null"]}
                              required: [what, queue]
                              additionalProperties: false
                            toSource:
                              type: object
                              properties:
                                sent: {type: integer, minimum: 0}
                                watching: {type: integer, minimum: 0}
                                unsent: {type: integer, minimum: 0}
                                cameBackLate: {type: integer, minimum: 0}
                              required: [sent, watching, unsent, cameBackLate]
                              additionalProperties: false
                            notSent: {type: string}
                            newKeys: {type: boolean, const: true}
                            actor: {type: string}
                            startedAt: {type: string, format: date-time}
                            endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                          required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                          additionalProperties: false
                        - {type: "null"}
                  required: [id, queue, queueGone, output, source, reason, errorClass, kind, template, sampleError, mixed, count, overflow, limitToBringBack, deletion, firstAt, lastAt, cameBackAt, handover, through, test, job]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              total: {type: integer, minimum: 0}
              causes: {type: integer, minimum: 0}
            required: [items, nextCursor, total, causes]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/causes/{id}:
  operationId: getCause
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              queue: {type: string}
              queueGone: {type: boolean}
              output: {type: string}
              source: {type: [string, "null"]}
              needsOrigin: {type: boolean}
              reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
              errorClass: {type: string, enum: [permanent, transient]}
              kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
              template: {type: string}
              sampleError: {type: [string, "null"]}
              mixed: {type: boolean}
              count: {type: integer, minimum: 0}
              overflow: {type: integer, minimum: 0}
              limitToBringBack: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              deletion:
                anyOf:
                  - type: object
                    properties:
                      firstAt: {type: string, format: date-time}
                      withinWeek: {type: integer, minimum: 0}
                      withinDay: {type: integer, minimum: 0}
                      days: {type: number}
                    required: [firstAt, withinWeek, withinDay, days]
                    additionalProperties: false
                  - {type: "null"}
              firstAt: {type: string, format: date-time}
              lastAt: {type: string, format: date-time}
              cameBackAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              handover:
                anyOf:
                  - type: object
                    properties:
                      owner: {type: [string, "null"]}
                      note: {type: [string, "null"]}
                      revision: {type: integer, minimum: 0}
                      changedBy: {type: string}
                      changedAt: {type: string, format: date-time}
                    required: [owner, note, revision, changedBy, changedAt]
                    additionalProperties: false
                  - {type: "null"}
              through: {type: string, minLength: 1, maxLength: 400}
              test:
                anyOf:
                  - type: object
                    properties:
                      state: {type: string, enum: [waiting, delivered, failed-again]}
                      error: {type: [string, "null"]}
                      grewBy: {type: integer, minimum: 0}
                      waitingFor: {anyOf: [{type: string, enum: [pause, hold, output-down, retry, consumer, answer, return, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}, {type: "null"}]}
                      sentToSource: {type: boolean}
                      unsent: {type: boolean}
                      cameBackLate: {type: boolean}
                      newKeys: {type: boolean, const: true}
                      messageId: {type: string, minLength: 1, maxLength: 400}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [state, error, grewBy, waitingFor, sentToSource, messageId, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
              job:
                anyOf:
                  - type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
            required: [id, queue, queueGone, output, source, reason, errorClass, kind, template, sampleError, mixed, count, overflow, limitToBringBack, deletion, firstAt, lastAt, cameBackAt, handover, through, test, job]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/causes/{id}/breakdown:
  operationId: getCauseBreakdown
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              covered: {type: integer, minimum: 0}
              isComplete: {type: boolean}
              stepMs: {type: integer, minimum: 0}
              steps:
                type: array
                items:
                  type: object
                  properties:
                    at: {type: string, format: date-time}
                    count: {type: integer, minimum: 0}
                  required: [at, count]
                  additionalProperties: false
              values:
                type: array
                items:
                  type: object
                  properties:
                    value: {type: string}
                    count: {type: integer, minimum: 0}
                  required: [value, count]
                  additionalProperties: false
              distinctValues: {type: integer, minimum: 0}
            required: [covered, isComplete, stepMs, steps, values, distinctValues]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/causes/{id}/handover:
  operationId: handOverCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            owner: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            note: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            revision: {type: integer, minimum: 0}
          required: [owner, note, revision]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              queue: {type: string}
              queueGone: {type: boolean}
              output: {type: string}
              source: {type: [string, "null"]}
              needsOrigin: {type: boolean}
              reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
              errorClass: {type: string, enum: [permanent, transient]}
              kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
              template: {type: string}
              sampleError: {type: [string, "null"]}
              mixed: {type: boolean}
              count: {type: integer, minimum: 0}
              overflow: {type: integer, minimum: 0}
              limitToBringBack: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              deletion:
                anyOf:
                  - type: object
                    properties:
                      firstAt: {type: string, format: date-time}
                      withinWeek: {type: integer, minimum: 0}
                      withinDay: {type: integer, minimum: 0}
                      days: {type: number}
                    required: [firstAt, withinWeek, withinDay, days]
                    additionalProperties: false
                  - {type: "null"}
              firstAt: {type: string, format: date-time}
              lastAt: {type: string, format: date-time}
              cameBackAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              handover:
                anyOf:
                  - type: object
                    properties:
                      owner: {type: [string, "null"]}
                      note: {type: [string, "null"]}
                      revision: {type: integer, minimum: 0}
                      changedBy: {type: string}
                      changedAt: {type: string, format: date-time}
                    required: [owner, note, revision, changedBy, changedAt]
                    additionalProperties: false
                  - {type: "null"}
              through: {type: string, minLength: 1, maxLength: 400}
              test:
                anyOf:
                  - type: object
                    properties:
                      state: {type: string, enum: [waiting, delivered, failed-again]}
                      error: {type: [string, "null"]}
                      grewBy: {type: integer, minimum: 0}
                      waitingFor: {anyOf: [{type: string, enum: [pause, hold, output-down, retry, consumer, answer, return, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}, {type: "null"}]}
                      sentToSource: {type: boolean}
                      unsent: {type: boolean}
                      cameBackLate: {type: boolean}
                      newKeys: {type: boolean, const: true}
                      messageId: {type: string, minLength: 1, maxLength: 400}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [state, error, grewBy, waitingFor, sentToSource, messageId, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
              job:
                anyOf:
                  - type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
            required: [id, queue, queueGone, output, source, reason, errorClass, kind, template, sampleError, mixed, count, overflow, limitToBringBack, deletion, firstAt, lastAt, cameBackAt, handover, through, test, job]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/causes/{id}/test:
  operationId: testCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            includeOverflow: {type: [boolean, string]}
            newKeys: {type: boolean}
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              queue: {type: string}
              queueGone: {type: boolean}
              output: {type: string}
              source: {type: [string, "null"]}
              needsOrigin: {type: boolean}
              reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
              errorClass: {type: string, enum: [permanent, transient]}
              kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
              template: {type: string}
              sampleError: {type: [string, "null"]}
              mixed: {type: boolean}
              count: {type: integer, minimum: 0}
              overflow: {type: integer, minimum: 0}
              limitToBringBack: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              deletion:
                anyOf:
                  - type: object
                    properties:
                      firstAt: {type: string, format: date-time}
                      withinWeek: {type: integer, minimum: 0}
                      withinDay: {type: integer, minimum: 0}
                      days: {type: number}
                    required: [firstAt, withinWeek, withinDay, days]
                    additionalProperties: false
                  - {type: "null"}
              firstAt: {type: string, format: date-time}
              lastAt: {type: string, format: date-time}
              cameBackAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              handover:
                anyOf:
                  - type: object
                    properties:
                      owner: {type: [string, "null"]}
                      note: {type: [string, "null"]}
                      revision: {type: integer, minimum: 0}
                      changedBy: {type: string}
                      changedAt: {type: string, format: date-time}
                    required: [owner, note, revision, changedBy, changedAt]
                    additionalProperties: false
                  - {type: "null"}
              through: {type: string, minLength: 1, maxLength: 400}
              test:
                anyOf:
                  - type: object
                    properties:
                      state: {type: string, enum: [waiting, delivered, failed-again]}
                      error: {type: [string, "null"]}
                      grewBy: {type: integer, minimum: 0}
                      waitingFor: {anyOf: [{type: string, enum: [pause, hold, output-down, retry, consumer, answer, return, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}, {type: "null"}]}
                      sentToSource: {type: boolean}
                      unsent: {type: boolean}
                      cameBackLate: {type: boolean}
                      newKeys: {type: boolean, const: true}
                      messageId: {type: string, minLength: 1, maxLength: 400}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [state, error, grewBy, waitingFor, sentToSource, messageId, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
              job:
                anyOf:
                  - type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
            required: [id, queue, queueGone, output, source, reason, errorClass, kind, template, sampleError, mixed, count, overflow, limitToBringBack, deletion, firstAt, lastAt, cameBackAt, handover, through, test, job]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/causes/{id}/replay:
  operationId: replayCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            newKeys: {type: boolean}
            perSecond: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000}, {type: "null"}]}
            stopAfterFailures: {default: 10, type: integer, minimum: 0}
            includeOverflow: {type: [boolean, string]}
            through: {type: string, minLength: 1, maxLength: 400}
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/causes/{id}/discard:
  operationId: discardCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            through: {type: string, minLength: 1, maxLength: 400}
            includeOverflow: {type: [boolean, string]}
            confirmCount: {type: integer, minimum: 0}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          required: [through]
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/causes/{id}/export:
  operationId: exportCause
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
    - {name: through, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
  responses: {"200": {content: {application/jsonl: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/failures:
  operationId: listFailures
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: cause, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
    - {name: value, in: query, required: false, schema: {type: string, maxLength: 1024}}
    - {name: from, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: before, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: q, in: query, required: false, schema: {type: string, maxLength: 1024}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    messageId: {type: string, minLength: 1, maxLength: 400}
                    causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    queue: {type: string}
                    queueGone: {type: boolean}
                    topic: {type: string}
                    reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
                    errorClass: {type: string, enum: [permanent, transient]}
                    kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
                    error: {type: [string, "null"]}
                    stale: {type: boolean}
                    publishedAt: {type: string, format: date-time}
                    failedAt: {type: string, format: date-time}
                    size: {type: integer, minimum: 0}
                    preview: {type: string}
                  required: [id, messageId, causeId, queue, queueGone, topic, reason, errorClass, kind, error, stale, publishedAt, failedAt, size, preview]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/failures/search:
  operationId: searchFailures
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: cause, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: q, in: query, required: false, schema: {type: string, maxLength: 1024}}
    - {name: value, in: query, required: false, schema: {type: string, maxLength: 1024}}
    - {name: from, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: before, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    messageId: {type: string, minLength: 1, maxLength: 400}
                    causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    queue: {type: string}
                    queueGone: {type: boolean}
                    topic: {type: string}
                    reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
                    errorClass: {type: string, enum: [permanent, transient]}
                    kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
                    error: {type: [string, "null"]}
                    stale: {type: boolean}
                    publishedAt: {type: string, format: date-time}
                    failedAt: {type: string, format: date-time}
                    size: {type: integer, minimum: 0}
                    preview: {type: string}
                  required: [id, messageId, causeId, queue, queueGone, topic, reason, errorClass, kind, error, stale, publishedAt, failedAt, size, preview]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              looked: {type: integer, minimum: 0}
              total: {type: integer, minimum: 0}
              matched: {type: integer, minimum: 0}
              stale: {type: integer, minimum: 0}
              queueGone: {type: integer, minimum: 0}
              listCursor: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              through: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
            required: [items, nextCursor, looked, total, matched, stale, queueGone, listCursor, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/failures/replay-all:
  operationId: replayMatches
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            cause: {type: string, minLength: 1, maxLength: 400}
            queue: {type: string, minLength: 1}
            q: {type: string, maxLength: 1024}
            value: {type: string, maxLength: 1024}
            from: {type: string, format: date-time}
            before: {type: string, format: date-time}
            includeOverflow: {type: [boolean, string]}
            through: {type: string, minLength: 1, maxLength: 400}
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            newKeys: {type: boolean}
            perSecond: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000}, {type: "null"}]}
            stopAfterFailures: {default: 10, type: integer, minimum: 0}
          required: [through]
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/failures/discard-all:
  operationId: discardMatches
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            cause: {type: string, minLength: 1, maxLength: 400}
            queue: {type: string, minLength: 1}
            q: {type: string, maxLength: 1024}
            value: {type: string, maxLength: 1024}
            from: {type: string, format: date-time}
            before: {type: string, format: date-time}
            includeOverflow: {type: [boolean, string]}
            through: {type: string, minLength: 1, maxLength: 400}
            confirmCount: {type: integer, minimum: 0}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          required: [through]
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/failures/replay:
  operationId: replayFailures
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
            newKeys: {type: boolean}
          required: [ids]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skipped:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    code: {type: string, enum: [not-found, not-waiting, queue-full, replay-running, stale, queue-gone, damaged, too-large, origin-unknown]}
                  required: [id, code]
                  additionalProperties: false
            required: [done, skipped]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/failures/discard:
  operationId: discardFailures
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
          required: [ids]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skipped:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    code: {type: string, enum: [not-found, not-waiting, queue-full, replay-running, stale, queue-gone, damaged, too-large, origin-unknown]}
                  required: [id, code]
                  additionalProperties: false
            required: [done, skipped]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/failures/{id}:
  operationId: getFailure
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              messageId: {type: string, minLength: 1, maxLength: 400}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              queue: {type: string}
              queueGone: {type: boolean}
              topic: {type: string}
              reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
              errorClass: {type: string, enum: [permanent, transient]}
              kind: {type: string, enum: [fix-first, can-replay, needs-acknowledgement]}
              error: {type: [string, "null"]}
              stale: {type: boolean}
              publishedAt: {type: string, format: date-time}
              failedAt: {type: string, format: date-time}
              size: {type: integer, minimum: 0}
              preview: {type: string}
              contentType: {type: [string, "null"]}
              headers: {type: object, additionalProperties: {anyOf: [{type: string}, {type: array, items: {type: string}}]}}
              expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              traceparent: {type: [string, "null"]}
              timeline:
                type: array
                items:
                  type: object
                  properties:
                    at: {type: string, format: date-time}
                    type: {type: string, enum: [published, imported, drained, came-back, attempt-failed, failed, tested, replayed, replayed-from-log, overflowed, resubmitted, brought-back, taken-back, edited]}
                    why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
                    attempt: {type: integer}
                    error: {type: string}
                    reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
                    actor: {type: string}
                    queue: {type: string}
                    source: {type: string}
                  required: [at, type]
                  additionalProperties: false
              revision: {type: string, minLength: 1, maxLength: 400}
              originalSize: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              trace:
                type: object
                properties:
                  sentByName: {type: boolean}
                  subscription: {type: [string, "null"]}
                  output: {type: [string, "null"]}
                required: [sentByName, subscription, output]
                additionalProperties: false
            required: [id, messageId, causeId, queue, queueGone, topic, reason, errorClass, kind, error, stale, publishedAt, failedAt, size, preview, contentType, headers, expiresAt, traceparent, timeline, revision, originalSize, trace]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/failures/{id}/edit:
  operationId: editFailure
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            body: {type: string, minLength: 1}
            revision: {type: string, minLength: 1, maxLength: 400}
          required: [body, revision]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              messageId: {type: string, minLength: 1, maxLength: 400}
              queue: {type: string}
            required: [messageId, queue]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/failures/{id}/original:
  operationId: getFailureOriginal
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
    - {name: maxBytes, in: query, required: false, schema: {type: integer, minimum: 1}}
  responses: {"200": {content: {application/octet-stream: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/failures/{id}/body:
  operationId: getFailureBody
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
    - {name: maxBytes, in: query, required: false, schema: {type: integer, minimum: 1}}
  responses: {"200": {content: {application/octet-stream: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/failures/export:
  operationId: exportFailures
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: cause, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
    - {name: value, in: query, required: false, schema: {type: string, maxLength: 1024}}
    - {name: from, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: before, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: q, in: query, required: false, schema: {type: string, maxLength: 1024}}
  responses: {"200": {content: {application/jsonl: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/failures/export.csv:
  operationId: exportFailuresAsCsv
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: cause, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: includeOverflow, in: query, required: false, schema: {type: [boolean, string]}}
    - {name: value, in: query, required: false, schema: {type: string, maxLength: 1024}}
    - {name: from, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: before, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: q, in: query, required: false, schema: {type: string, maxLength: 1024}}
  responses: {"200": {content: {text/csv: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/workspaces/{workspace}/failures/import:
  operationId: importFailures
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: toQueue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: fromWorkspace, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: dryRun, in: query, required: false, schema: {type: string, enum: ["true", "false"]}}
    - {name: again, in: query, required: false, schema: {type: string, enum: ["true", "false"]}}
  requestBody: {required: true, content: {application/jsonl: {schema: {type: string, format: binary}}, application/json: {schema: {type: string, format: binary}}}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              failures: {type: integer, minimum: 0}
              bytes: {type: integer, minimum: 0}
              queues:
                type: array
                items:
                  type: object
                  properties:
                    queue: {type: string}
                    count: {type: integer, minimum: 0}
                  required: [queue, count]
                  additionalProperties: false
              skipped:
                type: object
                properties:
                  stillFailed: {type: integer, minimum: 0}
                  otherWorkspace: {type: integer, minimum: 0}
                  unrouted: {type: integer, minimum: 0}
                  damaged: {type: integer, minimum: 0}
                required: [stillFailed, otherWorkspace, unrouted, damaged]
                additionalProperties: false
              importedBefore: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              job:
                anyOf:
                  - type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                  - {type: "null"}
            required: [failures, bytes, queues, skipped, importedBefore, job]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/overflow:
  operationId: listOverflow
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: why, in: query, required: false, schema: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    messageId: {type: string, minLength: 1, maxLength: 400}
                    queue: {type: [string, "null"]}
                    needsQueue: {type: boolean}
                    subscriber: {type: [string, "null"]}
                    topic: {type: string}
                    why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
                    causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    stale: {type: boolean}
                    at: {type: string, format: date-time}
                    size: {type: integer, minimum: 0}
                    preview: {type: string}
                  required: [id, messageId, queue, needsQueue, subscriber, topic, why, causeId, stale, at, size, preview]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/overflow/summary:
  operationId: summariseOverflow
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: why, in: query, required: false, schema: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              count: {type: integer, minimum: 0}
              bytes: {type: integer, minimum: 0}
              needQueue: {type: integer, minimum: 0}
              through: {type: string, minLength: 1, maxLength: 400}
              resubmitting: {type: boolean}
              queues:
                type: array
                items:
                  type: object
                  properties:
                    queue: {type: string}
                    count: {type: integer, minimum: 0}
                  required: [queue, count]
                  additionalProperties: false
              whys:
                type: array
                items:
                  type: object
                  properties:
                    why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
                    count: {type: integer, minimum: 0}
                  required: [why, count]
                  additionalProperties: false
              jobs:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                    state: {type: string, enum: [running, done, stopped, cancelled]}
                    reason: {type: [string, "null"]}
                    queue: {type: [string, "null"]}
                    causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    total: {type: integer, minimum: 0}
                    moved: {type: integer, minimum: 0}
                    delivered: {type: integer, minimum: 0}
                    failedAgain: {type: integer, minimum: 0}
                    takenBack: {type: integer, minimum: 0}
                    skipped: {type: integer, minimum: 0}
                    skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                    waitingFor:
                      type: object
                      properties:
                        what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                        queue: {type: [string, "null"]}
                      required: [what, queue]
                      additionalProperties: false
                    toSource:
                      type: object
                      properties:
                        sent: {type: integer, minimum: 0}
                        watching: {type: integer, minimum: 0}
                        unsent: {type: integer, minimum: 0}
                        cameBackLate: {type: integer, minimum: 0}
                      required: [sent, watching, unsent, cameBackLate]
                      additionalProperties: false
                    notSent: {type: string}
                    newKeys: {type: boolean, const: true}
                    actor: {type: string}
                    startedAt: {type: string, format: date-time}
                    endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                  additionalProperties: false
            required: [count, bytes, needQueue, through, resubmitting, queues, whys, jobs]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/overflow/export:
  operationId: exportOverflow
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: why, in: query, required: false, schema: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}}
    - {name: through, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses: {"200": {content: {application/jsonl: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/workspaces/{workspace}/overflow/resubmit:
  operationId: resubmitOverflow
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
          required: [ids]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skipped:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    code: {type: string, enum: [not-found, not-waiting, queue-full, replay-running, stale, queue-gone, damaged, too-large, origin-unknown]}
                  required: [id, code]
                  additionalProperties: false
            required: [done, skipped]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/overflow/discard:
  operationId: discardOverflow
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
          required: [ids]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skipped:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    code: {type: string, enum: [not-found, not-waiting, queue-full, replay-running, stale, queue-gone, damaged, too-large, origin-unknown]}
                  required: [id, code]
                  additionalProperties: false
            required: [done, skipped]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/overflow/resubmit-all:
  operationId: resubmitAllOverflow
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            queue: {type: string, minLength: 1}
            why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
            through: {type: string, minLength: 1, maxLength: 400}
            deliverStale: {default: false, type: boolean}
            toQueue: {type: string, minLength: 1}
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/overflow/discard-all:
  operationId: discardAllOverflow
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            queue: {type: string, minLength: 1}
            why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
            through: {type: string, minLength: 1, maxLength: 400}
            confirmCount: {type: integer, minimum: 0}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          required: [through]
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/overflow/messages/{id}:
  operationId: getOverflowMessage
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              messageId: {type: string, minLength: 1, maxLength: 400}
              queue: {type: [string, "null"]}
              needsQueue: {type: boolean}
              subscriber: {type: [string, "null"]}
              topic: {type: string}
              why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              stale: {type: boolean}
              at: {type: string, format: date-time}
              size: {type: integer, minimum: 0}
              preview: {type: string}
              contentType: {type: [string, "null"]}
              headers: {type: object, additionalProperties: {anyOf: [{type: string}, {type: array, items: {type: string}}]}}
              publishedAt: {type: string, format: date-time}
              expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              traceparent: {type: [string, "null"]}
              failure:
                anyOf:
                  - type: object
                    properties:
                      reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
                      error: {type: [string, "null"]}
                      failedAt: {type: string, format: date-time}
                    required: [reason, error, failedAt]
                    additionalProperties: false
                  - {type: "null"}
              timeline:
                type: array
                items:
                  type: object
                  properties:
                    at: {type: string, format: date-time}
                    type: {type: string, enum: [published, imported, drained, came-back, attempt-failed, failed, tested, replayed, replayed-from-log, overflowed, resubmitted, brought-back, taken-back, edited]}
                    why: {type: string, enum: [queue-full, failure-retention, damaged-body, displaced, slow-subscriber]}
                    attempt: {type: integer}
                    error: {type: string}
                    reason: {type: string, enum: [refused, too-large, permission-lost, skipped, retries-exhausted, gave-up-waiting, moved, stale, expired]}
                    actor: {type: string}
                    queue: {type: string}
                    source: {type: string}
                  required: [at, type]
                  additionalProperties: false
            required: [id, messageId, queue, needsQueue, subscriber, topic, why, causeId, stale, at, size, preview, contentType, headers, publishedAt, expiresAt, traceparent, failure, timeline]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/overflow/messages/{id}/body:
  operationId: getOverflowBody
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
    - {name: maxBytes, in: query, required: false, schema: {type: integer, minimum: 1}}
  responses: {"200": {content: {application/octet-stream: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/workspaces/{workspace}/causes/{id}/bring-back:
  operationId: bringBackCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            raiseLimitTo: {type: integer, minimum: 1}
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/replay-log:
  operationId: putReplayLog
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: If-None-Match, in: header, required: false, schema: {type: string, const: "*"}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
            incoming: {default: true, type: boolean}
            outgoing: {default: true, type: boolean}
            topicFilterEnabled: {default: false, type: boolean}
            subscriptions: {default: [], maxItems: 10000, type: array, items: {type: string, minLength: 1}}
            stats: {}
            totals: {}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              topicFilterEnabled: {default: false, type: boolean}
              subscriptions: {type: array, items: {type: string}}
              stats:
                type: object
                properties:
                  messages: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  newestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                required: [messages, bytes, oldestAt, newestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  logged: {type: integer, minimum: 0}
                  filteredOut: {type: integer, minimum: 0}
                  trimmed: {type: integer, minimum: 0}
                  replayed: {type: integer, minimum: 0}
                required: [logged, filteredOut, trimmed, replayed]
                additionalProperties: false
            required: [maxSpoolMb, incoming, outgoing, topicFilterEnabled, subscriptions, stats, totals]
            additionalProperties: false
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              topicFilterEnabled: {default: false, type: boolean}
              subscriptions: {type: array, items: {type: string}}
              stats:
                type: object
                properties:
                  messages: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  newestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                required: [messages, bytes, oldestAt, newestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  logged: {type: integer, minimum: 0}
                  filteredOut: {type: integer, minimum: 0}
                  trimmed: {type: integer, minimum: 0}
                  replayed: {type: integer, minimum: 0}
                required: [logged, filteredOut, trimmed, replayed]
                additionalProperties: false
            required: [maxSpoolMb, incoming, outgoing, topicFilterEnabled, subscriptions, stats, totals]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/replay-log:
  operationId: getReplayLog
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              topicFilterEnabled: {default: false, type: boolean}
              subscriptions: {type: array, items: {type: string}}
              stats:
                type: object
                properties:
                  messages: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  newestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                required: [messages, bytes, oldestAt, newestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  logged: {type: integer, minimum: 0}
                  filteredOut: {type: integer, minimum: 0}
                  trimmed: {type: integer, minimum: 0}
                  replayed: {type: integer, minimum: 0}
                required: [logged, filteredOut, trimmed, replayed]
                additionalProperties: false
            required: [maxSpoolMb, incoming, outgoing, topicFilterEnabled, subscriptions, stats, totals]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PATCH /api/v1/workspaces/{workspace}/replay-log:
  operationId: patchReplayLog
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/merge-patch+json:
        schema:
          type: object
          properties:
            maxSpoolMb: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
            incoming: {type: [boolean, "null"]}
            outgoing: {type: [boolean, "null"]}
            topicFilterEnabled: {type: [boolean, "null"]}
            subscriptions: {anyOf: [{maxItems: 10000, type: array, items: {type: string, minLength: 1}}, {type: "null"}]}
            stats: {anyOf: [{}, {type: "null"}]}
            totals: {anyOf: [{}, {type: "null"}]}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              topicFilterEnabled: {default: false, type: boolean}
              subscriptions: {type: array, items: {type: string}}
              stats:
                type: object
                properties:
                  messages: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  newestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                required: [messages, bytes, oldestAt, newestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  logged: {type: integer, minimum: 0}
                  filteredOut: {type: integer, minimum: 0}
                  trimmed: {type: integer, minimum: 0}
                  replayed: {type: integer, minimum: 0}
                required: [logged, filteredOut, trimmed, replayed]
                additionalProperties: false
            required: [maxSpoolMb, incoming, outgoing, topicFilterEnabled, subscriptions, stats, totals]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/replay-log:
  operationId: deleteReplayLog
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/replay-log/messages:
  operationId: listLoggedMessages
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: from, in: query, required: false, schema: {type: string, format: date-time}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    topic: {type: string}
                    loggedAt: {type: string, format: date-time}
                    size: {type: integer, minimum: 0}
                    preview: {type: string}
                  required: [id, topic, loggedAt, size, preview]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/replay-log/histogram:
  operationId: getLogHistogram
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              stepMs: {type: integer, minimum: 0}
              buckets:
                type: array
                items:
                  type: object
                  properties:
                    from: {type: string, format: date-time}
                    messages: {type: integer, minimum: 0}
                    bytes: {type: integer, minimum: 0}
                  required: [from, messages, bytes]
                  additionalProperties: false
            required: [stepMs, buckets]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/replay-log/trim/preview:
  operationId: previewTrim
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            before: {type: string, format: date-time}
            all: {type: boolean, const: true}
            through: {type: string, minLength: 1, maxLength: 400}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              messages: {type: integer, minimum: 0}
              bytes: {type: integer, minimum: 0}
              breaks: {type: array, items: {type: string}}
              through: {type: string, minLength: 1, maxLength: 400}
            required: [messages, bytes, breaks, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/replay-log/trim:
  operationId: trimReplayLog
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            before: {type: string, format: date-time}
            all: {type: boolean, const: true}
            through: {type: string, minLength: 1, maxLength: 400}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/replay/preview:
  operationId: previewLogReplay
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          oneOf:
            - type: object
              properties:
                from: {type: string, const: beginning}
                deliverStale: {default: false, type: boolean}
              required: [from]
              additionalProperties: false
            - type: object
              properties:
                from: {type: string, const: time}
                time: {type: string, format: date-time}
                deliverStale: {default: false, type: boolean}
              required: [from, time]
              additionalProperties: false
            - type: object
              properties:
                from: {type: string, const: after-id}
                id: {type: string, minLength: 1, maxLength: 400}
                deliverStale: {default: false, type: boolean}
              required: [from, id]
              additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              willArrive: {type: integer, minimum: 0}
              first:
                anyOf:
                  - type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      topic: {type: string}
                      loggedAt: {type: string, format: date-time}
                      size: {type: integer, minimum: 0}
                      preview: {type: string}
                    required: [id, topic, loggedAt, size, preview]
                    additionalProperties: false
                  - {type: "null"}
              stale: {type: integer, minimum: 0}
              willDisplace: {type: integer, minimum: 0}
              overflowHasRoom: {type: boolean}
              startsAtOldest: {type: boolean}
            required: [willArrive, first, stale, willDisplace, overflowHasRoom, startsAtOldest]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/queues/{name}/replay:
  operationId: startLogReplay
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          oneOf:
            - type: object
              properties:
                from: {type: string, const: beginning}
                deliverStale: {default: false, type: boolean}
                seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
              required: [from]
              additionalProperties: false
            - type: object
              properties:
                from: {type: string, const: time}
                time: {type: string, format: date-time}
                deliverStale: {default: false, type: boolean}
                seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
              required: [from, time]
              additionalProperties: false
            - type: object
              properties:
                from: {type: string, const: after-id}
                id: {type: string, minLength: 1, maxLength: 400}
                deliverStale: {default: false, type: boolean}
                seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
              required: [from, id]
              additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {default: queue, type: string, enum: [queue, topic-endpoint]}
              access: {default: shared, type: string, enum: [shared, exclusive]}
              partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
              subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
              inOrder: {default: false, type: boolean}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              whenFull: {default: reject, type: string, enum: [reject, overflow]}
              maxAttempts: {default: 5, type: integer, minimum: 1}
              retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
              maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
              ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
              consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              onExpiry: {default: fail, type: string, enum: [fail, drop]}
              freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              groupFailures: {default: true, type: boolean}
              failureRetention:
                type: object
                properties:
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                  maxMessages: {default: 10000, type: integer, minimum: 1}
                required: [days, maxMessages]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              output:
                anyOf:
                  - oneOf:
                      - type: object
                        properties:
                          type: {type: string, const: http}
                          url: {type: string, maxLength: 4096}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          headerNames: {type: array, items: {type: string}}
                          hasSecret: {type: boolean}
                        required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: postgres}
                          url: {type: string, maxLength: 4096}
                          schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          table: {type: string, minLength: 1}
                          columns:
                            minItems: 1
                            maxItems: 200
                            type: array
                            items:
                              type: object
                              properties:
                                name: {type: string, minLength: 1}
                                from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                unique: {default: false, type: boolean}
                              required: [name, from, source, unique]
                              additionalProperties: false
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: mqtt}
                          url: {type: string, maxLength: 4096}
                          version: {default: "5", type: string, enum: ["5", 3.1.1]}
                          username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          qos: {default: 1, type: number, enum: [0, 1, 2]}
                          topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: source}
                          source: {type: string, minLength: 1}
                          queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                        required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                        additionalProperties: false
                  - {type: "null"}
              stats:
                type: object
                properties:
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  hidden: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  consumers: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  stuck:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        held: {type: integer, minimum: 0}
                        since: {type: string, format: date-time}
                      required: [name, held, since]
                      additionalProperties: false
                  crashingSince: {type: string, format: date-time}
                required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  entered: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  dropped: {type: integer, minimum: 0}
                  passedBy: {type: integer, minimum: 0}
                required: [entered, delivered, expired, dropped, passedBy]
                additionalProperties: false
              replay:
                type: object
                properties:
                  state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                  reason: {type: [string, "null"]}
                  job:
                    type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                required: [state, reason]
                additionalProperties: false
              through: {type: string, minLength: 1, maxLength: 400}
            required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/queues/{name}/replay:
  operationId: cancelLogReplay
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {default: queue, type: string, enum: [queue, topic-endpoint]}
              access: {default: shared, type: string, enum: [shared, exclusive]}
              partitions: {default: 0, type: integer, minimum: 0, maximum: 1000}
              subscriptionSyntax: {default: respool, type: string, enum: [respool, mqtt]}
              inOrder: {default: false, type: boolean}
              incoming: {default: true, type: boolean}
              outgoing: {default: true, type: boolean}
              maxMessages: {default: null, anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
              maxSpoolMb: {default: 5000, type: number, exclusiveMinimum: 0, maximum: 1000000000}
              whenFull: {default: reject, type: string, enum: [reject, overflow]}
              maxAttempts: {default: 5, type: integer, minimum: 1}
              retryDelayMs: {default: 1000, type: integer, minimum: 0, maximum: 3153600000000}
              maxRetryDelayMs: {default: 60000, type: integer, minimum: 0, maximum: 3153600000000}
              ackTimeoutMs: {default: 30000, type: integer, minimum: 1, maximum: 3153600000000}
              consumerTimeoutMs: {default: 1800000, type: integer, minimum: 0, maximum: 3153600000000}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              onExpiry: {default: fail, type: string, enum: [fail, drop]}
              freshnessMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              groupFailures: {default: true, type: boolean}
              failureRetention:
                type: object
                properties:
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                  maxMessages: {default: 10000, type: integer, minimum: 1}
                required: [days, maxMessages]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              output:
                anyOf:
                  - oneOf:
                      - type: object
                        properties:
                          type: {type: string, const: http}
                          url: {type: string, maxLength: 4096}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          headerNames: {type: array, items: {type: string}}
                          hasSecret: {type: boolean}
                        required: [type, url, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, headerNames, hasSecret]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: postgres}
                          url: {type: string, maxLength: 4096}
                          schema: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          table: {type: string, minLength: 1}
                          columns:
                            minItems: 1
                            maxItems: 200
                            type: array
                            items:
                              type: object
                              properties:
                                name: {type: string, minLength: 1}
                                from: {default: field, type: string, enum: [field, header, body, id, topic, publishedAt]}
                                source: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                                unique: {default: false, type: boolean}
                              required: [name, from, source, unique]
                              additionalProperties: false
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, schema, table, columns, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: mqtt}
                          url: {type: string, maxLength: 4096}
                          version: {default: "5", type: string, enum: ["5", 3.1.1]}
                          username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          qos: {default: 1, type: number, enum: [0, 1, 2]}
                          topic: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          topicPrefix: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                          hasPassword: {type: boolean}
                        required: [type, url, version, username, qos, topic, topicPrefix, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed, hasPassword]
                        additionalProperties: false
                      - type: object
                        properties:
                          type: {type: string, const: source}
                          source: {type: string, minLength: 1}
                          queue: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                          timeoutMs: {default: 10000, type: integer, minimum: 1, maximum: 3600000}
                          concurrency: {default: 16, type: integer, minimum: 1, maximum: 1000}
                          perSecond: {default: null, anyOf: [{type: number, minimum: 0.001, maximum: 1000000}, {type: "null"}]}
                          downAfter: {default: 20, type: integer, minimum: 1}
                          giveUpAfterMs: {default: 86400000, type: integer, minimum: 1, maximum: 3153600000000}
                          name: {type: string}
                          down:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  nextProbeAt: {type: string, format: date-time}
                                  givesUpAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, nextProbeAt, givesUpAt]
                                additionalProperties: false
                              - {type: "null"}
                          slowed:
                            anyOf:
                              - type: object
                                properties:
                                  since: {type: string, format: date-time}
                                  error: {type: string}
                                  perSecond: {type: number}
                                  resumesAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                                required: [since, error, perSecond, resumesAt]
                                additionalProperties: false
                              - {type: "null"}
                        required: [type, source, queue, timeoutMs, concurrency, perSecond, downAfter, giveUpAfterMs, name, down, slowed]
                        additionalProperties: false
                  - {type: "null"}
              stats:
                type: object
                properties:
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  hidden: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  consumers: {type: integer, minimum: 0}
                  oldestAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  stuck:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        held: {type: integer, minimum: 0}
                        since: {type: string, format: date-time}
                      required: [name, held, since]
                      additionalProperties: false
                  crashingSince: {type: string, format: date-time}
                required: [waiting, inFlight, failed, failedInOverflow, overflow, hidden, bytes, consumers, oldestAt]
                additionalProperties: false
              totals:
                type: object
                properties:
                  entered: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  dropped: {type: integer, minimum: 0}
                  passedBy: {type: integer, minimum: 0}
                required: [entered, delivered, expired, dropped, passedBy]
                additionalProperties: false
              replay:
                type: object
                properties:
                  state: {type: string, enum: [none, initializing, active, pending-complete, complete, failed]}
                  reason: {type: [string, "null"]}
                  job:
                    type: object
                    properties:
                      id: {type: string, minLength: 1, maxLength: 400}
                      type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                      state: {type: string, enum: [running, done, stopped, cancelled]}
                      reason: {type: [string, "null"]}
                      queue: {type: [string, "null"]}
                      causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                      total: {type: integer, minimum: 0}
                      moved: {type: integer, minimum: 0}
                      delivered: {type: integer, minimum: 0}
                      failedAgain: {type: integer, minimum: 0}
                      takenBack: {type: integer, minimum: 0}
                      skipped: {type: integer, minimum: 0}
                      skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                      waitingFor:
                        type: object
                        properties:
                          what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                          queue: {type: [string, "null"]}
                        required: [what, queue]
                        additionalProperties: false
                      toSource:
                        type: object
                        properties:
                          sent: {type: integer, minimum: 0}
                          watching: {type: integer, minimum: 0}
                          unsent: {type: integer, minimum: 0}
                          cameBackLate: {type: integer, minimum: 0}
                        required: [sent, watching, unsent, cameBackLate]
                        additionalProperties: false
                      notSent: {type: string}
                      newKeys: {type: boolean, const: true}
                      actor: {type: string}
                      startedAt: {type: string, format: date-time}
                      endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                    additionalProperties: false
                required: [state, reason]
                additionalProperties: false
              through: {type: string, minLength: 1, maxLength: 400}
            required: [name, type, access, partitions, subscriptionSyntax, inOrder, incoming, outgoing, maxMessages, maxSpoolMb, whenFull, maxAttempts, retryDelayMs, maxRetryDelayMs, ackTimeoutMs, consumerTimeoutMs, expiry, onExpiry, freshnessMs, groupFailures, failureRetention, subscriptions, output, stats, totals, replay, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces:
  operationId: listWorkspaces
  x-access: {route: signed-in}
  parameters:
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    grants: {type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}
                  required: [name, grants]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}:
  operationId: putWorkspace
  x-access: {route: server-admin}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: If-None-Match, in: header, required: false, schema: {type: string, const: "*"}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            paused: {type: boolean}
            maxSpoolMb: {default: null, anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
            expiry:
              default: {}
              type: object
              properties:
                defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
              additionalProperties: false
            overflow:
              default: {}
              type: object
              properties:
                enabled: {default: true, type: boolean}
                maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
              additionalProperties: false
            name: {}
            pausedAt: {}
            hasReplayLog: {}
            grants: {}
            stats: {}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              grants: {type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}
              paused: {default: false, type: boolean}
              maxSpoolMb: {default: null, anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              overflow:
                type: object
                properties:
                  enabled: {default: true, type: boolean}
                  maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                required: [enabled, maxSpoolMb, days]
                additionalProperties: false
              pausedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              hasReplayLog: {type: boolean}
              stats:
                type: object
                properties:
                  queues: {type: integer, minimum: 0}
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  queuedBytes: {type: integer, minimum: 0}
                  failedBytes: {type: integer, minimum: 0}
                  overflowBytes: {type: integer, minimum: 0}
                  logBytes: {type: integer, minimum: 0}
                  logOnlyBytes: {type: integer, minimum: 0}
                  published: {type: integer, minimum: 0}
                  unrouted: {type: integer, minimum: 0}
                required: [queues, waiting, inFlight, failed, failedInOverflow, overflow, bytes, queuedBytes, failedBytes, overflowBytes, logBytes, logOnlyBytes, published, unrouted]
                additionalProperties: false
            required: [name, grants, paused, maxSpoolMb, expiry, overflow, pausedAt, hasReplayLog, stats]
            additionalProperties: false
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              grants: {type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}
              paused: {default: false, type: boolean}
              maxSpoolMb: {default: null, anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              overflow:
                type: object
                properties:
                  enabled: {default: true, type: boolean}
                  maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                required: [enabled, maxSpoolMb, days]
                additionalProperties: false
              pausedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              hasReplayLog: {type: boolean}
              stats:
                type: object
                properties:
                  queues: {type: integer, minimum: 0}
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  queuedBytes: {type: integer, minimum: 0}
                  failedBytes: {type: integer, minimum: 0}
                  overflowBytes: {type: integer, minimum: 0}
                  logBytes: {type: integer, minimum: 0}
                  logOnlyBytes: {type: integer, minimum: 0}
                  published: {type: integer, minimum: 0}
                  unrouted: {type: integer, minimum: 0}
                required: [queues, waiting, inFlight, failed, failedInOverflow, overflow, bytes, queuedBytes, failedBytes, overflowBytes, logBytes, logOnlyBytes, published, unrouted]
                additionalProperties: false
            required: [name, grants, paused, maxSpoolMb, expiry, overflow, pausedAt, hasReplayLog, stats]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}:
  operationId: getWorkspace
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              grants: {type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}
              paused: {default: false, type: boolean}
              maxSpoolMb: {default: null, anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              overflow:
                type: object
                properties:
                  enabled: {default: true, type: boolean}
                  maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                required: [enabled, maxSpoolMb, days]
                additionalProperties: false
              pausedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              hasReplayLog: {type: boolean}
              stats:
                type: object
                properties:
                  queues: {type: integer, minimum: 0}
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  queuedBytes: {type: integer, minimum: 0}
                  failedBytes: {type: integer, minimum: 0}
                  overflowBytes: {type: integer, minimum: 0}
                  logBytes: {type: integer, minimum: 0}
                  logOnlyBytes: {type: integer, minimum: 0}
                  published: {type: integer, minimum: 0}
                  unrouted: {type: integer, minimum: 0}
                required: [queues, waiting, inFlight, failed, failedInOverflow, overflow, bytes, queuedBytes, failedBytes, overflowBytes, logBytes, logOnlyBytes, published, unrouted]
                additionalProperties: false
            required: [name, grants, paused, maxSpoolMb, expiry, overflow, pausedAt, hasReplayLog, stats]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PATCH /api/v1/workspaces/{workspace}:
  operationId: patchWorkspace
  x-access: {route: config:write, paused: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/merge-patch+json:
        schema:
          type: object
          properties:
            paused: {type: [boolean, "null"]}
            maxSpoolMb: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
            expiry:
              anyOf:
                - type: object
                  properties:
                    defaultTtlMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
                    ttlCeilingMs: {anyOf: [{type: integer, minimum: 0, maximum: 3153600000000}, {type: "null"}]}
                  additionalProperties: false
                - {type: "null"}
            overflow:
              anyOf:
                - type: object
                  properties:
                    enabled: {type: [boolean, "null"]}
                    maxSpoolMb: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
                    days: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 36500}, {type: "null"}]}
                  additionalProperties: false
                - {type: "null"}
            name: {anyOf: [{}, {type: "null"}]}
            pausedAt: {anyOf: [{}, {type: "null"}]}
            hasReplayLog: {anyOf: [{}, {type: "null"}]}
            grants: {anyOf: [{}, {type: "null"}]}
            stats: {anyOf: [{}, {type: "null"}]}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              grants: {type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}
              paused: {default: false, type: boolean}
              maxSpoolMb: {default: null, anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000000}, {type: "null"}]}
              expiry:
                type: object
                properties:
                  defaultTtlMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                  ttlCeilingMs: {default: 0, type: integer, minimum: 0, maximum: 3153600000000}
                required: [defaultTtlMs, ttlCeilingMs]
                additionalProperties: false
              overflow:
                type: object
                properties:
                  enabled: {default: true, type: boolean}
                  maxSpoolMb: {default: 1024, type: number, exclusiveMinimum: 0, maximum: 1000000000}
                  days: {default: 30, type: number, exclusiveMinimum: 0, maximum: 36500}
                required: [enabled, maxSpoolMb, days]
                additionalProperties: false
              pausedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              hasReplayLog: {type: boolean}
              stats:
                type: object
                properties:
                  queues: {type: integer, minimum: 0}
                  waiting: {type: integer, minimum: 0}
                  inFlight: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  failedInOverflow: {type: integer, minimum: 0}
                  overflow: {type: integer, minimum: 0}
                  bytes: {type: integer, minimum: 0}
                  queuedBytes: {type: integer, minimum: 0}
                  failedBytes: {type: integer, minimum: 0}
                  overflowBytes: {type: integer, minimum: 0}
                  logBytes: {type: integer, minimum: 0}
                  logOnlyBytes: {type: integer, minimum: 0}
                  published: {type: integer, minimum: 0}
                  unrouted: {type: integer, minimum: 0}
                required: [queues, waiting, inFlight, failed, failedInOverflow, overflow, bytes, queuedBytes, failedBytes, overflowBytes, logBytes, logOnlyBytes, published, unrouted]
                additionalProperties: false
            required: [name, grants, paused, maxSpoolMb, expiry, overflow, pausedAt, hasReplayLog, stats]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/changes:
  operationId: awaitChange
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: after, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: waitMs, in: query, required: false, schema: {default: 5000, type: integer, minimum: 0, maximum: 60000}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              revision: {type: string, minLength: 1, maxLength: 400}
              changed:
                type: object
                properties:
                  kinds: {type: array, items: {type: string, enum: [settings, queues, failures, jobs, replay-log, sources, clients, alerts, audit]}}
                  queues: {type: array, items: {type: string}}
                required: [kinds, queues]
                additionalProperties: false
            required: [revision]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/stats:
  operationId: getStats
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: range, in: query, required: false, schema: {default: 1h, type: string, enum: [15m, 1h, 6h, 24h, 7d, 30d]}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              stepMs: {type: integer, minimum: 0}
              totals:
                type: object
                properties:
                  published: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  failed: {type: integer, minimum: 0}
                  expired: {type: integer, minimum: 0}
                  overflowed: {type: integer, minimum: 0}
                  unrouted: {type: integer, minimum: 0}
                  logged: {type: integer, minimum: 0}
                  filteredOut: {type: integer, minimum: 0}
                  trimmed: {type: integer, minimum: 0}
                  replayed: {type: integer, minimum: 0}
                required: [published, delivered, failed, expired, overflowed, unrouted, logged, filteredOut, trimmed, replayed]
                additionalProperties: false
              points:
                type: array
                items:
                  type: object
                  properties:
                    published: {type: integer, minimum: 0}
                    delivered: {type: integer, minimum: 0}
                    failed: {type: integer, minimum: 0}
                    expired: {type: integer, minimum: 0}
                    overflowed: {type: integer, minimum: 0}
                    unrouted: {type: integer, minimum: 0}
                    logged: {type: integer, minimum: 0}
                    filteredOut: {type: integer, minimum: 0}
                    trimmed: {type: integer, minimum: 0}
                    replayed: {type: integer, minimum: 0}
                    at: {type: string, format: date-time}
                    latencyMs: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    depth: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    oldestAgeMs: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    queuedBytes: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    logBytes: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    failedBytes: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    overflowBytes: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                  required: [published, delivered, failed, expired, overflowed, unrouted, logged, filteredOut, trimmed, replayed, at, latencyMs, depth, oldestAgeMs, queuedBytes, logBytes, failedBytes, overflowBytes]
                  additionalProperties: false
            required: [stepMs, totals, points]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/jobs:
  operationId: listJobs
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
                    state: {type: string, enum: [running, done, stopped, cancelled]}
                    reason: {type: [string, "null"]}
                    queue: {type: [string, "null"]}
                    causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    total: {type: integer, minimum: 0}
                    moved: {type: integer, minimum: 0}
                    delivered: {type: integer, minimum: 0}
                    failedAgain: {type: integer, minimum: 0}
                    takenBack: {type: integer, minimum: 0}
                    skipped: {type: integer, minimum: 0}
                    skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
                    waitingFor:
                      type: object
                      properties:
                        what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                        queue: {type: [string, "null"]}
                      required: [what, queue]
                      additionalProperties: false
                    toSource:
                      type: object
                      properties:
                        sent: {type: integer, minimum: 0}
                        watching: {type: integer, minimum: 0}
                        unsent: {type: integer, minimum: 0}
                        cameBackLate: {type: integer, minimum: 0}
                      required: [sent, watching, unsent, cameBackLate]
                      additionalProperties: false
                    notSent: {type: string}
                    newKeys: {type: boolean, const: true}
                    actor: {type: string}
                    startedAt: {type: string, format: date-time}
                    endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/jobs/{id}:
  operationId: getJob
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/jobs/{id}/cancel:
  operationId: cancelJob
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/audit:
  operationId: listAudit
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: actor, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: action, in: query, required: false, schema: {type: string, enum: [workspace, workspace.create, workspace.change, workspace.pause, workspace.resume, queue, queue.create, queue.change, queue.hold, queue.release, queue.delete, queue.purge, queue.test-output, queue.apply-expiry, queue.replay, replay-log, replay-log.create, replay-log.change, replay-log.delete, replay-log.trim, messages, messages.displace, messages.move, messages.skip, messages.drop, cause, cause.snooze, cause.wake, cause.test, cause.replay, cause.discard, cause.bring-back, cause.hand-over, failures, failures.replay, failures.edit, failures.discard, failures.replay-matches, failures.discard-matches, failures.delete-old, failures.overflow, failures.export, failures.import, overflow, overflow.resubmit, overflow.discard, overflow.export, overflow.delete-old, job, job.cancel, log-settings, log-settings.change, client, client.disconnect, client-profile, client-profile.create, client-profile.change, client-profile.delete, source, source.create, source.change, source.delete, source.test, sent, sent.replay, sent.discard, sent.delete-old, webhook, webhook.create, webhook.change, webhook.delete, webhook.test, webhook.snooze, webhook.wake, user, user.create, user.change-grants, user.set-password, user.restore, user.delete, token, token.create, token.revoke]}}
    - {name: target, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: from, in: query, required: false, schema: {type: string, format: date-time}}
    - {name: before, in: query, required: false, schema: {type: string, format: date-time}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    at: {type: string, format: date-time}
                    actor: {type: string}
                    action: {type: string, enum: [workspace.create, workspace.change, workspace.pause, workspace.resume, queue.create, queue.change, queue.hold, queue.release, queue.delete, queue.purge, queue.test-output, queue.apply-expiry, queue.replay, replay-log.create, replay-log.change, replay-log.delete, replay-log.trim, messages.displace, messages.move, messages.skip, messages.drop, cause.snooze, cause.wake, cause.test, cause.replay, cause.discard, cause.bring-back, cause.hand-over, failures.replay, failures.edit, failures.discard, failures.replay-matches, failures.discard-matches, failures.delete-old, failures.overflow, failures.export, failures.import, overflow.resubmit, overflow.discard, overflow.export, overflow.delete-old, job.cancel, log-settings.change, client.disconnect, client-profile.create, client-profile.change, client-profile.delete, source.create, source.change, source.delete, source.test, sent.replay, sent.discard, sent.delete-old, webhook.create, webhook.change, webhook.delete, webhook.test, webhook.snooze, webhook.wake, user.create, user.change-grants, user.set-password, user.restore, user.delete, token.create, token.revoke]}
                    target: {type: string}
                    count: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                  required: [id, at, actor, action, target, count]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/sources:
  operationId: listSources
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    type: {type: string, enum: [rabbitmq, activemq]}
                    url: {type: string, maxLength: 4096}
                    username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    queue: {type: string, minLength: 1}
                    errorHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    originHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
                    draining: {default: true, type: boolean}
                    watchMs: {default: 10000, type: integer, minimum: 0, maximum: 3600000}
                    keepSentDays: {default: 7, type: number, exclusiveMinimum: 0, maximum: 36500}
                    hasPassword: {type: boolean}
                    status:
                      type: object
                      properties:
                        state: {type: string, enum: [connecting, draining, down, no-room, off]}
                        since: {type: string, format: date-time}
                        error: {type: [string, "null"]}
                        left:
                          type: object
                          properties:
                            count: {type: integer, minimum: 0}
                            reasons:
                              type: array
                              items:
                                type: object
                                properties:
                                  count: {type: integer, minimum: 0}
                                  reason: {type: string}
                                required: [count, reason]
                                additionalProperties: false
                          required: [count, reasons]
                          additionalProperties: false
                      required: [state, since, error]
                      additionalProperties: false
                    taken: {type: integer, minimum: 0}
                    lastTakenAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    watchNowMs: {type: integer, minimum: 0}
                    cameBackLate: {type: integer, minimum: 0}
                  required: [name, type, url, username, queue, errorHeader, originHeader, draining, watchMs, keepSentDays, hasPassword, status, taken, lastTakenAt, watchNowMs, cameBackLate]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/sources/{name}:
  operationId: getSource
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {type: string, enum: [rabbitmq, activemq]}
              url: {type: string, maxLength: 4096}
              username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              queue: {type: string, minLength: 1}
              errorHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              originHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              draining: {default: true, type: boolean}
              watchMs: {default: 10000, type: integer, minimum: 0, maximum: 3600000}
              keepSentDays: {default: 7, type: number, exclusiveMinimum: 0, maximum: 36500}
              hasPassword: {type: boolean}
              status:
                type: object
                properties:
                  state: {type: string, enum: [connecting, draining, down, no-room, off]}
                  since: {type: string, format: date-time}
                  error: {type: [string, "null"]}
                  left:
                    type: object
                    properties:
                      count: {type: integer, minimum: 0}
                      reasons:
                        type: array
                        items:
                          type: object
                          properties:
                            count: {type: integer, minimum: 0}
                            reason: {type: string}
                          required: [count, reason]
                          additionalProperties: false
                    required: [count, reasons]
                    additionalProperties: false
                required: [state, since, error]
                additionalProperties: false
              taken: {type: integer, minimum: 0}
              lastTakenAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              watchNowMs: {type: integer, minimum: 0}
              cameBackLate: {type: integer, minimum: 0}
            required: [name, type, url, username, queue, errorHeader, originHeader, draining, watchMs, keepSentDays, hasPassword, status, taken, lastTakenAt, watchNowMs, cameBackLate]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/sources/{name}:
  operationId: putSource
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: If-None-Match, in: header, required: false, schema: {type: string, const: "*"}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            type: {type: string, enum: [rabbitmq, activemq]}
            url: {type: string, maxLength: 4096}
            username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            queue: {type: string, minLength: 1}
            errorHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            originHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            draining: {default: true, type: boolean}
            watchMs: {default: 10000, type: integer, minimum: 0, maximum: 3600000}
            keepSentDays: {default: 7, type: number, exclusiveMinimum: 0, maximum: 36500}
            password: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            hasPassword: {}
            name: {}
            status: {}
            taken: {}
            lastTakenAt: {}
            watchNowMs: {}
            cameBackLate: {}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          required: [type, url, queue]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {type: string, enum: [rabbitmq, activemq]}
              url: {type: string, maxLength: 4096}
              username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              queue: {type: string, minLength: 1}
              errorHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              originHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              draining: {default: true, type: boolean}
              watchMs: {default: 10000, type: integer, minimum: 0, maximum: 3600000}
              keepSentDays: {default: 7, type: number, exclusiveMinimum: 0, maximum: 36500}
              hasPassword: {type: boolean}
              status:
                type: object
                properties:
                  state: {type: string, enum: [connecting, draining, down, no-room, off]}
                  since: {type: string, format: date-time}
                  error: {type: [string, "null"]}
                  left:
                    type: object
                    properties:
                      count: {type: integer, minimum: 0}
                      reasons:
                        type: array
                        items:
                          type: object
                          properties:
                            count: {type: integer, minimum: 0}
                            reason: {type: string}
                          required: [count, reason]
                          additionalProperties: false
                    required: [count, reasons]
                    additionalProperties: false
                required: [state, since, error]
                additionalProperties: false
              taken: {type: integer, minimum: 0}
              lastTakenAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              watchNowMs: {type: integer, minimum: 0}
              cameBackLate: {type: integer, minimum: 0}
            required: [name, type, url, username, queue, errorHeader, originHeader, draining, watchMs, keepSentDays, hasPassword, status, taken, lastTakenAt, watchNowMs, cameBackLate]
            additionalProperties: false
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              type: {type: string, enum: [rabbitmq, activemq]}
              url: {type: string, maxLength: 4096}
              username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              queue: {type: string, minLength: 1}
              errorHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              originHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
              draining: {default: true, type: boolean}
              watchMs: {default: 10000, type: integer, minimum: 0, maximum: 3600000}
              keepSentDays: {default: 7, type: number, exclusiveMinimum: 0, maximum: 36500}
              hasPassword: {type: boolean}
              status:
                type: object
                properties:
                  state: {type: string, enum: [connecting, draining, down, no-room, off]}
                  since: {type: string, format: date-time}
                  error: {type: [string, "null"]}
                  left:
                    type: object
                    properties:
                      count: {type: integer, minimum: 0}
                      reasons:
                        type: array
                        items:
                          type: object
                          properties:
                            count: {type: integer, minimum: 0}
                            reason: {type: string}
                          required: [count, reason]
                          additionalProperties: false
                    required: [count, reasons]
                    additionalProperties: false
                required: [state, since, error]
                additionalProperties: false
              taken: {type: integer, minimum: 0}
              lastTakenAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              watchNowMs: {type: integer, minimum: 0}
              cameBackLate: {type: integer, minimum: 0}
            required: [name, type, url, username, queue, errorHeader, originHeader, draining, watchMs, keepSentDays, hasPassword, status, taken, lastTakenAt, watchNowMs, cameBackLate]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/sources/{name}:
  operationId: deleteSource
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/workspaces/{workspace}/sources/{name}/test:
  operationId: testSource
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            type: {type: string, enum: [rabbitmq, activemq]}
            url: {type: string, maxLength: 4096}
            username: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            queue: {type: string, minLength: 1}
            errorHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            originHeader: {default: null, anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            draining: {default: true, type: boolean}
            watchMs: {default: 10000, type: integer, minimum: 0, maximum: 3600000}
            keepSentDays: {default: 7, type: number, exclusiveMinimum: 0, maximum: 36500}
            password: {anyOf: [{type: string, minLength: 1}, {type: "null"}]}
            hasPassword: {}
            name: {}
            status: {}
            taken: {}
            lastTakenAt: {}
            watchNowMs: {}
            cameBackLate: {}
          required: [type, url, queue]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              error: {type: [string, "null"]}
              waiting: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
            required: [error, waiting]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/sent:
  operationId: listSent
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: source, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: cause, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: job, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    messageId: {type: string, minLength: 1, maxLength: 400}
                    queue: {type: string}
                    source: {type: string}
                    origin: {type: [string, "null"]}
                    causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    jobId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    sentAt: {type: string, format: date-time}
                    keptUntil: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    size: {type: integer, minimum: 0}
                    preview: {type: string}
                  required: [id, messageId, queue, source, origin, causeId, jobId, sentAt, keptUntil, size, preview]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              total: {type: integer, minimum: 0}
              bytes: {type: integer, minimum: 0}
              through: {type: string, minLength: 1, maxLength: 400}
            required: [items, nextCursor, total, bytes, through]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/sent/replay:
  operationId: sendAgain
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
            deliverStale: {default: false, type: boolean}
          required: [ids]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [not-found, watched, stale, queue-gone]}, additionalProperties: {type: integer, minimum: 0}}
              nextCursor: {type: [string, "null"]}
            required: [done, skippedAs, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/sent/replay-all:
  operationId: sendAllAgain
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            perSecond: {anyOf: [{type: number, exclusiveMinimum: 0, maximum: 1000000}, {type: "null"}]}
            stopAfterFailures: {default: 10, type: integer, minimum: 0}
            source: {type: string, minLength: 1}
            queue: {type: string, minLength: 1}
            cause: {type: string, minLength: 1, maxLength: 400}
            job: {type: string, minLength: 1, maxLength: 400}
            through: {type: string, minLength: 1, maxLength: 400}
            deliverStale: {default: false, type: boolean}
          required: [through]
          additionalProperties: false
  responses:
    "202":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              type: {type: string, enum: [cause-replay, discard, purge, log-replay, trim, import, apply-expiry, resubmit, overflow-discard, bring-back, search-replay, search-discard]}
              state: {type: string, enum: [running, done, stopped, cancelled]}
              reason: {type: [string, "null"]}
              queue: {type: [string, "null"]}
              causeId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
              total: {type: integer, minimum: 0}
              moved: {type: integer, minimum: 0}
              delivered: {type: integer, minimum: 0}
              failedAgain: {type: integer, minimum: 0}
              takenBack: {type: integer, minimum: 0}
              skipped: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [stale, queue-gone, damaged, too-large, origin-unknown, watched]}, additionalProperties: {type: integer, minimum: 0}}
              waitingFor:
                type: object
                properties:
                  what: {type: string, enum: [pause, queue-full, replay-running, origin-consumer, origin-backlog, origin-hidden, draining-off, source-down, source-room, source-backlog]}
                  queue: {type: [string, "null"]}
                required: [what, queue]
                additionalProperties: false
              toSource:
                type: object
                properties:
                  sent: {type: integer, minimum: 0}
                  watching: {type: integer, minimum: 0}
                  unsent: {type: integer, minimum: 0}
                  cameBackLate: {type: integer, minimum: 0}
                required: [sent, watching, unsent, cameBackLate]
                additionalProperties: false
              notSent: {type: string}
              newKeys: {type: boolean, const: true}
              actor: {type: string}
              startedAt: {type: string, format: date-time}
              endedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
            required: [id, type, state, reason, queue, causeId, total, moved, delivered, failedAgain, skipped, actor, startedAt, endedAt]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/workspaces/{workspace}/sent/discard:
  operationId: discardSent
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            source: {type: string, minLength: 1}
            queue: {type: string, minLength: 1}
            cause: {type: string, minLength: 1, maxLength: 400}
            job: {type: string, minLength: 1, maxLength: 400}
            ids: {minItems: 1, maxItems: 100, type: array, items: {type: string, minLength: 1, maxLength: 400}}
            through: {type: string, minLength: 1, maxLength: 400}
            cursor: {type: string, minLength: 1, maxLength: 400}
            confirmCount: {type: integer, minimum: 0}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              done: {type: integer, minimum: 0}
              skippedAs: {type: object, propertyNames: {type: string, enum: [not-found, watched, stale, queue-gone]}, additionalProperties: {type: integer, minimum: 0}}
              nextCursor: {type: [string, "null"]}
            required: [done, skippedAs, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/sent/{id}/body:
  operationId: getSentBody
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses: {"200": {content: {application/octet-stream: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/alerts:
  operationId: getAlerts
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              webhooks:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    host: {type: string}
                    format: {type: string, enum: [json, slack]}
                    kinds: {type: array, items: {type: string, enum: [new-cause, growing-cause, output-down, filling]}}
                    wording: {type: boolean}
                    snoozedUntil: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    waiting: {type: integer, minimum: 0}
                    givenUp: {type: integer, minimum: 0}
                    last:
                      anyOf:
                        - type: object
                          properties:
                            at: {type: string, format: date-time}
                            title: {type: string}
                            error: {type: [string, "null"]}
                          required: [at, title, error]
                          additionalProperties: false
                        - {type: "null"}
                  required: [name, host, format, kinds, wording, snoozedUntil, waiting, givenUp, last]
                  additionalProperties: false
              snoozedCauses:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    queue: {type: string}
                    template: {type: string}
                    until: {type: string, format: date-time}
                  required: [id, queue, template, until]
                  additionalProperties: false
            required: [webhooks, snoozedCauses]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/alerts/webhooks/{name}:
  operationId: putWebhook
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: If-None-Match, in: header, required: false, schema: {type: string, const: "*"}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            url: {type: string, maxLength: 4096}
            format: {default: json, type: string, enum: [json, slack]}
            kinds: {default: [new-cause, growing-cause, output-down, filling], minItems: 1, type: array, items: {type: string, enum: [new-cause, growing-cause, output-down, filling]}}
            wording: {type: boolean}
            name: {}
            host: {}
            snoozedUntil: {}
            waiting: {}
            givenUp: {}
            last: {}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              host: {type: string}
              format: {type: string, enum: [json, slack]}
              kinds: {type: array, items: {type: string, enum: [new-cause, growing-cause, output-down, filling]}}
              wording: {type: boolean}
              snoozedUntil: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              waiting: {type: integer, minimum: 0}
              givenUp: {type: integer, minimum: 0}
              last:
                anyOf:
                  - type: object
                    properties:
                      at: {type: string, format: date-time}
                      title: {type: string}
                      error: {type: [string, "null"]}
                    required: [at, title, error]
                    additionalProperties: false
                  - {type: "null"}
            required: [name, host, format, kinds, wording, snoozedUntil, waiting, givenUp, last]
            additionalProperties: false
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              host: {type: string}
              format: {type: string, enum: [json, slack]}
              kinds: {type: array, items: {type: string, enum: [new-cause, growing-cause, output-down, filling]}}
              wording: {type: boolean}
              snoozedUntil: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              waiting: {type: integer, minimum: 0}
              givenUp: {type: integer, minimum: 0}
              last:
                anyOf:
                  - type: object
                    properties:
                      at: {type: string, format: date-time}
                      title: {type: string}
                      error: {type: [string, "null"]}
                    required: [at, title, error]
                    additionalProperties: false
                  - {type: "null"}
            required: [name, host, format, kinds, wording, snoozedUntil, waiting, givenUp, last]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/alerts/webhooks/{name}:
  operationId: deleteWebhook
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/workspaces/{workspace}/alerts/webhooks/{name}/test:
  operationId: testWebhook
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              at: {type: string, format: date-time}
              title: {type: string}
              error: {type: [string, "null"]}
            required: [at, title, error]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/alerts/webhooks/{name}/snooze:
  operationId: snoozeWebhook
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            until: {type: string, format: date-time}
          additionalProperties: false
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
DELETE /api/v1/workspaces/{workspace}/alerts/webhooks/{name}/snooze:
  operationId: wakeWebhook
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
PUT /api/v1/workspaces/{workspace}/causes/{id}/snooze:
  operationId: snoozeCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            until: {type: string, format: date-time}
          additionalProperties: false
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
DELETE /api/v1/workspaces/{workspace}/causes/{id}/snooze:
  operationId: wakeCause
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/subscribe:
  operationId: subscribe
  x-access: {route: messages:consume}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: topic, in: query, required: true, schema: {type: string, minLength: 1}}
    - {name: override, in: query, required: false, schema: {type: string, enum: ["true", "false"]}}
    - {name: priority, in: query, required: false, schema: {type: number}}
    - {name: clientId, in: query, required: false, schema: {type: string, minLength: 1}}
  responses: {"200": {content: {text/event-stream: {schema: {type: string, format: binary}}}}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/clients:
  operationId: listClients
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: q, in: query, required: false, schema: {type: string, maxLength: 200}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    protocol: {type: string, enum: [mqtt, stomp, sse]}
                    version: {type: [string, "null"]}
                    transport: {type: string, enum: [tcp, tls, websocket, http, https]}
                    address: {type: string}
                    clientId: {type: [string, "null"]}
                    actor: {type: string}
                    connectedAt: {type: string, format: date-time}
                    node: {type: string}
                    profile: {type: [string, "null"]}
                    settings:
                      type: object
                      properties:
                        deliverToOne: {default: false, type: boolean}
                        deliverToOneOverride: {default: true, type: boolean}
                        localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
                        networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
                      required: [deliverToOne, deliverToOneOverride, localPriority, networkPriority]
                      additionalProperties: false
                    subscriptions: {type: array, items: {type: string}}
                    queues: {type: array, items: {type: string}}
                    counts:
                      type: object
                      properties:
                        published: {type: integer, minimum: 0}
                        delivered: {type: integer, minimum: 0}
                        deliveredToOne: {type: integer, minimum: 0}
                        unsettled: {type: integer, minimum: 0}
                        waiting: {type: integer, minimum: 0}
                        overflowed: {type: integer, minimum: 0}
                      required: [published, delivered, deliveredToOne, unsettled, waiting, overflowed]
                      additionalProperties: false
                  required: [id, protocol, version, transport, address, clientId, actor, connectedAt, node, profile, settings, subscriptions, queues, counts]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              total: {type: integer, minimum: 0}
            required: [items, nextCursor, total]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/clients/{id}:
  operationId: getClient
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              protocol: {type: string, enum: [mqtt, stomp, sse]}
              version: {type: [string, "null"]}
              transport: {type: string, enum: [tcp, tls, websocket, http, https]}
              address: {type: string}
              clientId: {type: [string, "null"]}
              actor: {type: string}
              connectedAt: {type: string, format: date-time}
              node: {type: string}
              profile: {type: [string, "null"]}
              settings:
                type: object
                properties:
                  deliverToOne: {default: false, type: boolean}
                  deliverToOneOverride: {default: true, type: boolean}
                  localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
                  networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
                required: [deliverToOne, deliverToOneOverride, localPriority, networkPriority]
                additionalProperties: false
              subscriptions: {type: array, items: {type: string}}
              queues: {type: array, items: {type: string}}
              counts:
                type: object
                properties:
                  published: {type: integer, minimum: 0}
                  delivered: {type: integer, minimum: 0}
                  deliveredToOne: {type: integer, minimum: 0}
                  unsettled: {type: integer, minimum: 0}
                  waiting: {type: integer, minimum: 0}
                  overflowed: {type: integer, minimum: 0}
                required: [published, delivered, deliveredToOne, unsettled, waiting, overflowed]
                additionalProperties: false
            required: [id, protocol, version, transport, address, clientId, actor, connectedAt, node, profile, settings, subscriptions, queues, counts]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/clients/{id}:
  operationId: disconnectClient
  x-access: {route: durability:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: id, in: path, required: true, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/client-profiles:
  operationId: listClientProfiles
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    deliverToOne: {default: false, type: boolean}
                    deliverToOneOverride: {default: true, type: boolean}
                    localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
                    networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
                    members: {maxItems: 1000, type: array, items: {type: string, minLength: 1}}
                  required: [name, deliverToOne, deliverToOneOverride, localPriority, networkPriority, members]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/client-profiles/{name}:
  operationId: getClientProfile
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              deliverToOne: {default: false, type: boolean}
              deliverToOneOverride: {default: true, type: boolean}
              localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
              networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
              members: {maxItems: 1000, type: array, items: {type: string, minLength: 1}}
            required: [name, deliverToOne, deliverToOneOverride, localPriority, networkPriority, members]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/workspaces/{workspace}/client-profiles/{name}:
  operationId: putClientProfile
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: If-None-Match, in: header, required: false, schema: {type: string, const: "*"}}
  requestBody:
    required: false
    content:
      application/json:
        schema:
          type: object
          properties:
            deliverToOne: {default: false, type: boolean}
            deliverToOneOverride: {default: true, type: boolean}
            localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
            networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
            members: {default: [], maxItems: 1000, type: array, items: {type: string, minLength: 1}}
            name: {}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              deliverToOne: {default: false, type: boolean}
              deliverToOneOverride: {default: true, type: boolean}
              localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
              networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
              members: {maxItems: 1000, type: array, items: {type: string, minLength: 1}}
            required: [name, deliverToOne, deliverToOneOverride, localPriority, networkPriority, members]
            additionalProperties: false
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              deliverToOne: {default: false, type: boolean}
              deliverToOneOverride: {default: true, type: boolean}
              localPriority: {default: 1, type: integer, minimum: 1, maximum: 4}
              networkPriority: {default: null, anyOf: [{type: integer, minimum: 1, maximum: 4}, {type: "null"}]}
              members: {maxItems: 1000, type: array, items: {type: string, minLength: 1}}
            required: [name, deliverToOne, deliverToOneOverride, localPriority, networkPriority, members]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/workspaces/{workspace}/client-profiles/{name}:
  operationId: deleteClientProfile
  x-access: {route: config:write}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/workspaces/{workspace}/events:
  operationId: listEvents
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: node, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: messageId, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: queue, in: query, required: false, schema: {type: string, minLength: 1}}
    - {name: level, in: query, required: false, schema: {type: string, enum: [debug, info, warn]}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    at: {type: string, format: date-time}
                    level: {type: string, enum: [debug, info, warn]}
                    event: {type: string, enum: [published, repeated, refused, no-subscriber, sent, delivered, put-back, attempt-failed, failed, replayed, overflowed, brought-back, taken-back, edited, removed, trimmed, output-down, output-up, connected, disconnected, action, job-ended]}
                    messageId: {anyOf: [{type: string, minLength: 1, maxLength: 400}, {type: "null"}]}
                    queue: {type: [string, "null"]}
                    text: {type: string}
                  required: [id, at, level, event, messageId, queue, text]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              process:
                type: object
                properties:
                  id: {type: string, minLength: 1, maxLength: 400}
                  node: {type: string}
                  pid: {type: integer}
                  startedAt: {type: string, format: date-time}
                required: [id, node, pid, startedAt]
                additionalProperties: false
              enabled: {type: boolean}
            required: [items, nextCursor, process, enabled]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/tasks/delivery:
  operationId: listDeliveryTasks
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: node, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    lastRunAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    lastRunMs: {type: integer, minimum: 0}
                    lastError:
                      anyOf:
                        - type: object
                          properties:
                            at: {type: string, format: date-time}
                            text: {type: string}
                          required: [at, text]
                          additionalProperties: false
                        - {type: "null"}
                    queue: {type: string}
                    output: {type: [string, "null"]}
                    state: {type: string, enum: [running, waiting, held, down, failing]}
                    done: {type: integer, minimum: 0}
                  required: [lastRunAt, lastRunMs, lastError, queue, output, state, done]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              process:
                type: object
                properties:
                  id: {type: string, minLength: 1, maxLength: 400}
                  node: {type: string}
                  pid: {type: integer}
                  startedAt: {type: string, format: date-time}
                required: [id, node, pid, startedAt]
                additionalProperties: false
            required: [items, nextCursor, process]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/workspaces/{workspace}/tasks/sync:
  operationId: listSyncTasks
  x-access: {route: read}
  parameters:
    - {name: workspace, in: path, required: true, schema: {type: string}}
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: node, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    lastRunAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    lastRunMs: {type: integer, minimum: 0}
                    lastError:
                      anyOf:
                        - type: object
                          properties:
                            at: {type: string, format: date-time}
                            text: {type: string}
                          required: [at, text]
                          additionalProperties: false
                        - {type: "null"}
                    name: {type: string}
                    state: {type: string, enum: [running, waiting, failing]}
                    done: {anyOf: [{type: integer, minimum: 0}, {type: "null"}]}
                    unit: {type: string}
                  required: [lastRunAt, lastRunMs, lastError, name, state, done, unit]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              process:
                type: object
                properties:
                  id: {type: string, minLength: 1, maxLength: 400}
                  node: {type: string}
                  pid: {type: integer}
                  startedAt: {type: string, format: date-time}
                required: [id, node, pid, startedAt]
                additionalProperties: false
            required: [items, nextCursor, process]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/nodes:
  operationId: listNodes
  x-access: {route: signed-in}
  parameters: []
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    node: {type: string}
                    pid: {type: integer}
                    startedAt: {type: string, format: date-time}
                    version: {type: string}
                    state: {type: string, enum: [up, silent]}
                  required: [id, node, pid, startedAt, version, state]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
              answeredBy: {type: string, minLength: 1, maxLength: 400}
              store: {type: string, enum: [sqlite, postgresql]}
            required: [items, nextCursor, answeredBy, store]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/log-settings:
  operationId: getLogSettings
  x-access: {route: signed-in}
  parameters:
    - {name: node, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              level: {default: info, type: string, enum: [debug, info, warn, error, silent]}
              generalLog: {default: file, type: string, enum: [file, stdout, both, off]}
              messageAudit: {default: file, type: string, enum: [file, stdout, both, off]}
              messageAuditBodies: {default: false, type: boolean}
              eventLog: {default: true, type: boolean}
              status:
                type: object
                properties:
                  generalLog:
                    type: object
                    properties:
                      file: {type: string}
                      maxMb: {type: number}
                      problem: {type: [string, "null"]}
                      lostLines: {type: integer, minimum: 0}
                    required: [file, maxMb, problem, lostLines]
                    additionalProperties: false
                  messageAudit:
                    type: object
                    properties:
                      file: {type: string}
                      maxMb: {type: number}
                      problem: {type: [string, "null"]}
                      lostLines: {type: integer, minimum: 0}
                    required: [file, maxMb, problem, lostLines]
                    additionalProperties: false
                required: [generalLog, messageAudit]
                additionalProperties: false
              process:
                type: object
                properties:
                  id: {type: string, minLength: 1, maxLength: 400}
                  node: {type: string}
                  pid: {type: integer}
                  startedAt: {type: string, format: date-time}
                required: [id, node, pid, startedAt]
                additionalProperties: false
            required: [level, generalLog, messageAudit, messageAuditBodies, eventLog, status, process]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PATCH /api/v1/log-settings:
  operationId: patchLogSettings
  x-access: {route: server-admin}
  parameters: []
  requestBody:
    required: false
    content:
      application/merge-patch+json:
        schema:
          type: object
          properties:
            level: {anyOf: [{type: string, enum: [debug, info, warn, error, silent]}, {type: "null"}]}
            generalLog: {anyOf: [{type: string, enum: [file, stdout, both, off]}, {type: "null"}]}
            messageAudit: {anyOf: [{type: string, enum: [file, stdout, both, off]}, {type: "null"}]}
            messageAuditBodies: {type: [boolean, "null"]}
            eventLog: {type: [boolean, "null"]}
            status: {anyOf: [{}, {type: "null"}]}
            process: {anyOf: [{}, {type: "null"}]}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              level: {default: info, type: string, enum: [debug, info, warn, error, silent]}
              generalLog: {default: file, type: string, enum: [file, stdout, both, off]}
              messageAudit: {default: file, type: string, enum: [file, stdout, both, off]}
              messageAuditBodies: {default: false, type: boolean}
              eventLog: {default: true, type: boolean}
              status:
                type: object
                properties:
                  generalLog:
                    type: object
                    properties:
                      file: {type: string}
                      maxMb: {type: number}
                      problem: {type: [string, "null"]}
                      lostLines: {type: integer, minimum: 0}
                    required: [file, maxMb, problem, lostLines]
                    additionalProperties: false
                  messageAudit:
                    type: object
                    properties:
                      file: {type: string}
                      maxMb: {type: number}
                      problem: {type: [string, "null"]}
                      lostLines: {type: integer, minimum: 0}
                    required: [file, maxMb, problem, lostLines]
                    additionalProperties: false
                required: [generalLog, messageAudit]
                additionalProperties: false
              process:
                type: object
                properties:
                  id: {type: string, minLength: 1, maxLength: 400}
                  node: {type: string}
                  pid: {type: integer}
                  startedAt: {type: string, format: date-time}
                required: [id, node, pid, startedAt]
                additionalProperties: false
            required: [level, generalLog, messageAudit, messageAuditBodies, eventLog, status, process]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/server:
  operationId: getServer
  x-access: {route: public}
  security: []
  parameters: []
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              version: {type: string}
              needsSetup: {type: boolean}
              singleSignOn: {type: [string, "null"]}
              demo: {type: boolean}
            required: [version, needsSetup, singleSignOn, demo]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/setup:
  operationId: setUp
  x-access: {route: public}
  security: []
  parameters: []
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            code: {type: string, minLength: 1, maxLength: 1024}
            name: {type: string, minLength: 1}
            password: {type: string, minLength: 10, maxLength: 1024}
          required: [code, name, password]
          additionalProperties: false
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              tokenId: {type: string, minLength: 1, maxLength: 400}
              signInId: {type: string, minLength: 1, maxLength: 400}
              signsInWith: {type: string, enum: [password, single-sign-on]}
              kind: {type: string, enum: [user, token, open]}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
            required: [name, kind, grants]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/session:
  operationId: signIn
  x-access: {route: public}
  security: []
  parameters: []
  requestBody:
    required: true
    content:
      application/json:
        schema:
          anyOf:
            - type: object
              properties:
                name: {type: string, minLength: 1, maxLength: 1024}
                password: {type: string, minLength: 1, maxLength: 1024}
              required: [name, password]
              additionalProperties: false
            - type: object
              properties:
                token: {type: string, minLength: 1, maxLength: 1024}
              required: [token]
              additionalProperties: false
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              tokenId: {type: string, minLength: 1, maxLength: 400}
              signInId: {type: string, minLength: 1, maxLength: 400}
              signsInWith: {type: string, enum: [password, single-sign-on]}
              kind: {type: string, enum: [user, token, open]}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
            required: [name, kind, grants]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/session:
  operationId: getSession
  x-access: {route: signed-in}
  parameters: []
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              tokenId: {type: string, minLength: 1, maxLength: 400}
              signInId: {type: string, minLength: 1, maxLength: 400}
              signsInWith: {type: string, enum: [password, single-sign-on]}
              kind: {type: string, enum: [user, token, open]}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
            required: [name, kind, grants]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/session:
  operationId: signOut
  x-access: {route: public}
  security: []
  parameters: []
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
PUT /api/v1/session/password:
  operationId: changeOwnPassword
  x-access: {route: signed-in}
  parameters: []
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            currentPassword: {type: string, minLength: 1, maxLength: 1024}
            password: {type: string, minLength: 10, maxLength: 1024}
          required: [currentPassword, password]
          additionalProperties: false
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/users:
  operationId: listUsers
  x-access: {route: some-admin}
  parameters:
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: workspace, in: query, required: false, schema: {type: string, minLength: 1}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    signsInWith: {type: string, enum: [password, single-sign-on]}
                    grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
                    createdAt: {type: string, format: date-time}
                    lastSignInAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    canSetPassword: {type: boolean}
                    canDelete: {type: boolean}
                  required: [name, signsInWith, grants, createdAt, lastSignInAt, canSetPassword, canDelete]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
POST /api/v1/users:
  operationId: createUser
  x-access: {route: some-admin}
  parameters: []
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            name: {type: string, minLength: 1}
            password: {type: string, minLength: 10, maxLength: 1024}
            grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
          required: [name, password, grants]
          additionalProperties: false
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              signsInWith: {type: string, enum: [password, single-sign-on]}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
              createdAt: {type: string, format: date-time}
              lastSignInAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              canSetPassword: {type: boolean}
              canDelete: {type: boolean}
            required: [name, signsInWith, grants, createdAt, lastSignInAt, canSetPassword, canDelete]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/users/{name}:
  operationId: getUser
  x-access: {route: some-admin}
  parameters:
    - {name: name, in: path, required: true, schema: {type: string}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              signsInWith: {type: string, enum: [password, single-sign-on]}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
              createdAt: {type: string, format: date-time}
              lastSignInAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              canSetPassword: {type: boolean}
              canDelete: {type: boolean}
            required: [name, signsInWith, grants, createdAt, lastSignInAt, canSetPassword, canDelete]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PATCH /api/v1/users/{name}:
  operationId: patchUser
  x-access: {route: some-admin}
  parameters:
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/merge-patch+json:
        schema:
          type: object
          properties:
            grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {anyOf: [{readOnly: true, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}, {type: "null"}]}}
            seen: {type: object, propertyNames: {type: string}, additionalProperties: {}}
          required: [grants]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              name: {type: string}
              signsInWith: {type: string, enum: [password, single-sign-on]}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
              createdAt: {type: string, format: date-time}
              lastSignInAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              canSetPassword: {type: boolean}
              canDelete: {type: boolean}
            required: [name, signsInWith, grants, createdAt, lastSignInAt, canSetPassword, canDelete]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/users/{name}:
  operationId: deleteUser
  x-access: {route: some-admin}
  parameters:
    - {name: name, in: path, required: true, schema: {type: string}}
    - {name: seen, in: query, required: false, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
PUT /api/v1/users/{name}/password:
  operationId: setPassword
  x-access: {route: some-admin}
  parameters:
    - {name: name, in: path, required: true, schema: {type: string}}
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            password: {type: string, minLength: 10, maxLength: 1024}
          required: [password]
          additionalProperties: false
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
POST /api/v1/tokens:
  operationId: createToken
  x-access: {route: some-admin}
  parameters: []
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            name: {type: string, minLength: 1}
            grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
            expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
          required: [name, grants]
          additionalProperties: false
  responses:
    "201":
      content:
        application/json:
          schema:
            type: object
            properties:
              id: {type: string, minLength: 1, maxLength: 400}
              name: {type: string}
              grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
              createdAt: {type: string, format: date-time}
              createdBy: {type: string}
              expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              expired: {type: boolean}
              lastUsedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
              token: {type: string}
            required: [id, name, grants, createdAt, createdBy, expiresAt, expired, lastUsedAt, token]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
GET /api/v1/tokens:
  operationId: listTokens
  x-access: {route: some-admin}
  parameters:
    - {name: limit, in: query, required: false, schema: {default: 100, type: integer, minimum: 1, maximum: 1000}}
    - {name: cursor, in: query, required: false, schema: {type: string, minLength: 1, maxLength: 400}}
    - {name: workspace, in: query, required: false, schema: {type: string, minLength: 1}}
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              items:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: string, minLength: 1, maxLength: 400}
                    name: {type: string}
                    grants: {type: object, propertyNames: {type: string, minLength: 1}, additionalProperties: {readOnly: true, minItems: 1, maxItems: 6, type: array, items: {type: string, enum: [read, messages:publish, messages:consume, durability:write, config:write, admin]}}}
                    createdAt: {type: string, format: date-time}
                    createdBy: {type: string}
                    expiresAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                    expired: {type: boolean}
                    lastUsedAt: {anyOf: [{type: string, format: date-time}, {type: "null"}]}
                  required: [id, name, grants, createdAt, createdBy, expiresAt, expired, lastUsedAt]
                  additionalProperties: false
              nextCursor: {type: [string, "null"]}
            required: [items, nextCursor]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
DELETE /api/v1/tokens/{id}:
  operationId: revokeToken
  x-access: {route: some-admin}
  parameters:
    - {name: id, in: path, required: true, schema: {type: string}}
  responses: {"204": {}, default: {$ref: "#/components/responses/Problem"}}
GET /api/v1/demo:
  operationId: getDemo
  x-access: {route: signed-in}
  parameters: []
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              mended: {type: boolean}
            required: [mended]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
PUT /api/v1/demo:
  operationId: setDemo
  x-access: {route: server-admin}
  parameters: []
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          properties:
            mended: {type: boolean}
          required: [mended]
          additionalProperties: false
  responses:
    "200":
      content:
        application/json:
          schema:
            type: object
            properties:
              mended: {type: boolean}
            required: [mended]
            additionalProperties: false
    default: {$ref: "#/components/responses/Problem"}
