#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Gridpath
{
    /// <summary>HTTP calls on kept-alive connections, each with a deadline and safe retries.</summary>
    internal sealed class Transport : IDisposable
    {
        private readonly HttpClient http;
        private readonly TimeSpan timeout;
        private readonly int retries;

        public Transport(string url, string? token, TimeSpan timeout, int retries)
        {
            this.timeout = timeout;
            this.retries = retries;
            http = new HttpClient
            {
                BaseAddress = new Uri(url.TrimEnd('/') + "/"),
                Timeout = Timeout.InfiniteTimeSpan,
            };
            if (!string.IsNullOrEmpty(token))
            {
                http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", token);
            }
        }

        public void Dispose() => http.Dispose();

        /// <summary>GET and POST are reads here: uploads go by PUT.</summary>
        public async Task<byte[]> SendAsync(
            HttpMethod method, string path, byte[]? body, CancellationToken cancel)
        {
            bool reads = method == HttpMethod.Get || method == HttpMethod.Post;
            var clock = Stopwatch.StartNew();
            using var deadline = CancellationTokenSource.CreateLinkedTokenSource(cancel);
            deadline.CancelAfter(timeout);
            for (int tries = 0; ; tries++)
            {
                try
                {
                    return await AttemptAsync(method, path, body, deadline.Token).ConfigureAwait(false);
                }
                catch (OperationCanceledException cause) when (!cancel.IsCancellationRequested)
                {
                    throw new GridpathException("client_timeout", $"no answer within {timeout}", cause);
                }
                catch (GridpathException error) when (reads ? error.Transient : error.SurelyNotApplied)
                {
                    TimeSpan pause = error.RetryAfter + Backoff(tries);
                    if (tries >= retries || clock.Elapsed + pause >= timeout) throw;
                    await Task.Delay(pause, cancel).ConfigureAwait(false);
                }
            }
        }

        // Doubles from 50 ms to 2 s, with jitter so that clients do not come back all at once.
        private static TimeSpan Backoff(int tries) => TimeSpan.FromMilliseconds(
            Math.Min(2000, 50 * Math.Pow(2, tries)) * (0.5 + new Random().NextDouble() / 2));

        private async Task<byte[]> AttemptAsync(
            HttpMethod method, string path, byte[]? body, CancellationToken deadline)
        {
            // .NET itself resends a request with no content when its connection breaks.
            byte[]? content = method == HttpMethod.Get ? null : body ?? Array.Empty<byte>();
            using var request = new HttpRequestMessage(method, path);
            if (content != null) request.Content = new ByteArrayContent(content);
            try
            {
                using var response = await http.SendAsync(request, deadline).ConfigureAwait(false);
                byte[] answer = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
                return response.IsSuccessStatusCode ? answer : throw Refusal(response, answer);
            }
            catch (Exception cause) when (cause is HttpRequestException or IOException)
            {
                bool neverConnected = (cause.GetBaseException() as SocketException)?.SocketErrorCode
                    is SocketError.ConnectionRefused or SocketError.HostNotFound or SocketError.TryAgain;
                string code = neverConnected ? "unreachable" : "connection_lost";
                throw new GridpathException(code, $"{http.BaseAddress}: {cause.Message}", cause);
            }
        }

        private static GridpathException Refusal(HttpResponseMessage response, byte[] answer)
        {
            if (Json<Problem>.Read(answer) is { Code: not null } problem)
            {
                TimeSpan retryAfter = response.Headers.RetryAfter?.Delta ?? TimeSpan.Zero;
                return new GridpathException(problem) { RetryAfter = retryAfter };
            }
            int status = (int)response.StatusCode;
            string code = status is >= 502 and <= 504 ? "connection_lost" : "bad_response";
            return new GridpathException(code, $"HTTP {status} that is not from gridpath");
        }
    }
}
