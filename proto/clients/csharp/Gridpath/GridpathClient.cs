#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Gridpath
{
    /// <summary>
    /// Make one and keep it: it holds the connections, and any thread may call it. Every method
    /// throws <see cref="GridpathException"/>. No route is an answer, not an exception.
    /// </summary>
    public sealed class GridpathClient : IDisposable
    {
        private readonly Transport transport;

        /// <summary>The timeout, 15 s by default, covers a whole call with its retries.</summary>
        public GridpathClient(
            string url, string? token = null, TimeSpan? timeout = null, int retries = 3) =>
            transport = new Transport(url, token, timeout ?? TimeSpan.FromSeconds(15), retries);

        public void Dispose() => transport.Dispose();

        /// <summary>Creates, replaces or forks a grid.</summary>
        public Task<Summary> UploadAsync(
            string grid, Upload upload, CancellationToken cancel = default) =>
            UploadFileAsync(grid, Json<Upload>.Write(upload), "", cancel);

        /// <summary>Uploads a map file. Options are a query string, such as "layer=Walls".</summary>
        public Task<Summary> UploadFileAsync(
            string grid, byte[] file, string options = "", CancellationToken cancel = default) =>
            CallAsync<Summary>(HttpMethod.Put, $"{PathOf(grid)}?{options}", file, cancel);

        public Task<Summary> SummaryAsync(string grid, CancellationToken cancel = default) =>
            CallAsync<Summary>(HttpMethod.Get, PathOf(grid), null, cancel);

        /// <summary>The summary of a past version.</summary>
        public Task<Summary> SummaryAtAsync(string grid, long version, CancellationToken cancel = default) =>
            CallAsync<Summary>(
                HttpMethod.Get, FormattableString.Invariant($"{PathOf(grid)}?at_version={version}"), null, cancel);

        /// <summary>One page of changes. Pass its Next as <paramref name="after"/> for the next.</summary>
        public Task<GridHistory> HistoryAsync(
            string grid, long? after = null, int limit = 1000, CancellationToken cancel = default)
        {
            string path = FormattableString.Invariant($"{PathOf(grid)}/history?limit={limit}");
            if (after != null) path += FormattableString.Invariant($"&after={after}");
            return CallAsync<GridHistory>(HttpMethod.Get, path, null, cancel);
        }

        /// <summary>One page. Pass its Next as <paramref name="after"/> for the next.</summary>
        public Task<GridList> ListAsync(
            string prefix = "", string? after = null, CancellationToken cancel = default)
        {
            string path = $"v1/grids?prefix={Uri.EscapeDataString(prefix)}";
            if (after != null) path += $"&after={Uri.EscapeDataString(after)}";
            return CallAsync<GridList>(HttpMethod.Get, path, null, cancel);
        }

        public Task DeleteAsync(string grid, CancellationToken cancel = default) =>
            transport.SendAsync(HttpMethod.Delete, PathOf(grid), null, cancel);

        /// <summary>Applies all of the edits or none.</summary>
        public Task<Summary> EditAsync(
            string grid, EditRequest request, CancellationToken cancel = default) =>
            CallAsync<Summary>(
                new HttpMethod("PATCH"), PathOf(grid), Json<EditRequest>.Write(request), cancel);

        /// <summary>Many paths from one version of the grid, in order.</summary>
        public Task<PathsResult> PathsAsync(
            string grid, IList<PathQuery> queries, CancellationToken cancel = default)
        {
            var batch = new Batch { Queries = queries, AtVersion = queries.Max(query => query?.AtVersion) };
            return AskAsync<Batch, PathsResult>(grid, "paths", batch, cancel);
        }

        public Task<PathResult> PathAsync(
            string grid, PathQuery query, CancellationToken cancel = default) =>
            AskAsync<PathQuery, PathResult>(grid, "path", query, cancel);

        public Task<FlowField> FlowFieldAsync(
            string grid, FlowFieldQuery query, CancellationToken cancel = default) =>
            AskAsync<FlowFieldQuery, FlowField>(grid, "flow-field", query, cancel);

        public Task<Reachable> ReachableAsync(
            string grid, ReachableQuery query, CancellationToken cancel = default) =>
            AskAsync<ReachableQuery, Reachable>(grid, "reachable", query, cancel);

        public Task<CostMatrix> MatrixAsync(
            string grid, MatrixQuery query, CancellationToken cancel = default) =>
            AskAsync<MatrixQuery, CostMatrix>(grid, "matrix", query, cancel);

        public Task<LineOfSight> LineOfSightAsync(
            string grid, LineOfSightQuery query, CancellationToken cancel = default) =>
            AskAsync<LineOfSightQuery, LineOfSight>(grid, "line-of-sight", query, cancel);

        public Task<FieldOfViewResult> FieldOfViewAsync(
            string grid, FieldOfViewQuery query, CancellationToken cancel = default) =>
            AskAsync<FieldOfViewQuery, FieldOfViewResult>(grid, "field-of-view", query, cancel);

        public Task<Nearest> NearestAsync(
            string grid, NearestQuery query, CancellationToken cancel = default) =>
            AskAsync<NearestQuery, Nearest>(grid, "nearest", query, cancel);

        public Task<Validation> ValidateAsync(
            string grid, ValidateQuery query, CancellationToken cancel = default) =>
            AskAsync<ValidateQuery, Validation>(grid, "validate", query, cancel);

        public Task<Chokepoints> ChokepointsAsync(
            string grid, ChokepointsQuery query, CancellationToken cancel = default) =>
            AskAsync<ChokepointsQuery, Chokepoints>(grid, "chokepoints", query, cancel);

        /// <summary>Moves many units so that none meets another.</summary>
        public Task<GridPlan> PlanAsync(
            string grid, GridPlanQuery query, CancellationToken cancel = default) =>
            AskAsync<GridPlanQuery, GridPlan>(grid, "plan", query, cancel);

        private static string PathOf(string grid) => $"v1/grids/{Uri.EscapeDataString(grid)}";

        private Task<TAnswer> AskAsync<TQuery, TAnswer>(
            string grid, string operation, TQuery query, CancellationToken cancel) =>
            CallAsync<TAnswer>(
                HttpMethod.Post, $"{PathOf(grid)}/{operation}", Json<TQuery>.Write(query), cancel);

        private async Task<TAnswer> CallAsync<TAnswer>(
            HttpMethod method, string path, byte[]? body, CancellationToken cancel)
        {
            byte[] answer = await transport.SendAsync(method, path, body, cancel).ConfigureAwait(false);
            return Json<TAnswer>.Read(answer)
                ?? throw new GridpathException("bad_response", "the answer is not gridpath's JSON");
        }
    }
}
