-- GHC's own z-encoding of each line's code points: ghc -package ghc-boot -package ghc ZEncode.hs
import GHC.Utils.Encoding (zEncodeString)

main :: IO ()
main = interact (unlines . map (zEncodeString . map (toEnum . read) . words) . lines)
