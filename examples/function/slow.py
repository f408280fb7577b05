class Solution:
    def longestCalm(self, heights: list[int], limit: int) -> int:
        days = range(len(heights))
        stretches = (heights[start : end + 1] for start in days for end in days[start:])
        return max(len(stretch) for stretch in stretches if max(stretch) - min(stretch) <= limit)
