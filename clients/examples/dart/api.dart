// Sends the generated models over Dart's own HTTP client, and repeats a request until it is answered.

import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'package:blacklady_api/api.dart';

const waitSeconds = 25;
const _attempts = 15;

/// The server said no, and changed nothing. Branch on `problem.code`.
class Refused implements Exception {
  Refused(this.problem);

  final Problem problem;

  @override
  String toString() => problem.detail;
}

typedef _Answer = ({int status, String body, int retryAfter});

class Api {
  Api(this._server);

  String? token;
  final String _server;
  final _http = HttpClient();
  final _random = Random.secure();
  var _serverAhead = Duration.zero;

  Future<Object?> get(String path) => call('GET', path, null);

  /// The decoded JSON, for a model's `fromJson`.
  Future<Object?> call(String method, String path, Object? body) async {
    // Every attempt has the same key, so the server acts once.
    final key = base64.encode([for (var i = 0; i < 24; i++) _random.nextInt(256)]);
    for (var failures = 0; failures < _attempts; failures++) {
      final answer = await _attempt(method, path, body, key);
      if (answer == null || answer.status == 429 || answer.status >= 500) {
        await _pause(failures, answer?.retryAfter ?? 0);
        continue;
      }
      final Object? json = answer.body.isEmpty ? null : jsonDecode(answer.body);
      return answer.status < 300 ? json : throw Refused(Problem.fromJson(json)!);
    }
    throw SocketException('Cannot reach $_server.');
  }

  /// By the server's clock, as the phone's may be wrong.
  Duration timeUntil(DateTime deadline) => deadline.difference(DateTime.now()) - _serverAhead;

  void close() => _http.close(force: true);

  Future<_Answer?> _attempt(String method, String path, Object? body, String key) async {
    try {
      return await _send(method, path, body, key).timeout(Duration(seconds: waitSeconds + 20));
    } on IOException {
      return null;
    } on TimeoutException {
      return null;
    }
  }

  Future<_Answer> _send(String method, String path, Object? body, String key) async {
    final sentAt = DateTime.now();
    final request = await _http.openUrl(method, Uri.parse('$_server/api/v1$path'));
    request.headers.set('Idempotency-Key', key);
    if (token != null) request.headers.set('Authorization', 'Bearer $token');
    if (body != null) {
      final bytes = utf8.encode(jsonEncode(body));
      request
        ..headers.contentType = ContentType.json
        ..contentLength = bytes.length
        ..add(bytes);
    }
    final response = await request.close();
    if (response.headers.date case final date?) _noteDate(date, sentAt);
    return (
      status: response.statusCode,
      body: await utf8.decodeStream(response),
      retryAfter: int.tryParse(response.headers.value('Retry-After') ?? '') ?? 0,
    );
  }

  /// `Date` was written between `sentAt` and now, and may lag by two seconds.
  void _noteDate(DateTime written, DateTime sentAt) {
    final least = written.difference(DateTime.now());
    final most = written.difference(sentAt) + Duration(seconds: 2);
    if (_serverAhead < least) _serverAhead = least;
    if (_serverAhead > most) _serverAhead = most;
  }

  /// At random, so that a restarted server does not meet all its clients at once.
  Future<void> _pause(int failures, int retryAfter) {
    final half = min(200 << failures, 2000);
    final ms = max(half + _random.nextInt(half), 1000 * retryAfter);
    return Future.delayed(Duration(milliseconds: ms));
  }
}
