class Solution:
    def longestCalm(self, heights: list[int], limit: int) -> int:
        best = start = 0
        for end, height in enumerate(heights):
            while abs(height - heights[start]) > limit:
                start += 1
            best = max(best, end - start + 1)
        return best
